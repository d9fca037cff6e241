package dev.heapql.cli.report;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What a report covers, beside the dump.
 *
 * @param opening the words of a command that opens the dump in the same way, without folders
 * @param baseline the earlier dump that the heap was opened with
 * @param showsText whether strings, map keys and system properties may appear
 * @param overlaps whether several sections may be worked on at once, each with the heap's threads
 * @param version HeapQL's own
 */
public record ReportOptions(
    List<String> opening,
    Optional<Path> baseline,
    Optional<Path> gcLog,
    boolean showsText,
    boolean overlaps,
    String version) {}
