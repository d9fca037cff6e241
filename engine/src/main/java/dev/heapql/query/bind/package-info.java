/**
 * Works out what the names in a syntax tree mean, checks them against the dump, and builds a plan.
 */
@NullMarked
package dev.heapql.query.bind;

import org.jspecify.annotations.NullMarked;
