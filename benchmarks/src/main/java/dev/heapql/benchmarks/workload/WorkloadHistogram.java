package dev.heapql.benchmarks.workload;

import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.ObjectName;

/** Builds a workload, and prints the JVM's own histogram of its heap, as {@code jcmd} does. */
public final class WorkloadHistogram {
  private WorkloadHistogram() {}

  /** Takes a workload's name and a scale. */
  public static void main(String[] arguments) throws JMException {
    Workload.build(arguments[0], arguments[1]);
    System.out.println(
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                "gcClassHistogram",
                new Object[] {new String[0]},
                new String[] {String[].class.getName()}));
    System.exit(0);
  }
}
