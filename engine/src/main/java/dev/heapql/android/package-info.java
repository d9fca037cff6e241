/** What is particular to Android: obfuscated names, native sizes, and leaks explained. */
@NullMarked
package dev.heapql.android;

import org.jspecify.annotations.NullMarked;
