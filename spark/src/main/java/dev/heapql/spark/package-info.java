/**
 * The data source {@code heapql} for Apache Spark. Start at {@link dev.heapql.spark.HeapQlSource},
 * which plans on the driver, and at {@code HeapQlPartitionReader}, which reads one dump in a task.
 */
@NullMarked
package dev.heapql.spark;

import org.jspecify.annotations.NullMarked;
