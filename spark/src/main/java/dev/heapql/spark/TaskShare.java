package dev.heapql.spark;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;

/** The part of an executor that one task's query may use. Past that memory, it spills to disk. */
record TaskShare(int threads, long queryMemory) {
  /** By default Spark manages 60% of the heap. Together the queries take a quarter, of the rest. */
  private static final int HEAP_DIVISOR = 4;

  private static final Pattern LOCAL_MASTER = Pattern.compile("local\\[(\\d+)\\b.*");

  static TaskShare of(TaskContext task) {
    return of(task.cpus(), SparkEnv.get().conf(), Runtime.getRuntime().maxMemory());
  }

  static TaskShare of(int taskCores, SparkConf conf, long heapBytes) {
    int tasksAtOnce = Math.max(1, executorCores(conf) / taskCores);
    return new TaskShare(taskCores, heapBytes / HEAP_DIVISOR / tasksAtOnce);
  }

  private static int executorCores(SparkConf conf) {
    Matcher local = LOCAL_MASTER.matcher(conf.get("spark.master", ""));
    return local.matches()
        ? Integer.parseInt(local.group(1))
        : conf.getInt("spark.executor.cores", Runtime.getRuntime().availableProcessors());
  }
}
