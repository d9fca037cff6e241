/**
 * What the records mean: classes, fields, strings, collections, threads and sizes. An object is an
 * int, its <i>id</i>, and no Java object is made for it. Start at {@link
 * dev.heapql.model.Snapshot}.
 */
@NullMarked
package dev.heapql.model;

import org.jspecify.annotations.NullMarked;
