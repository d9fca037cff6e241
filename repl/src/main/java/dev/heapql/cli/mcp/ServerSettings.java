package dev.heapql.cli.mcp;

import dev.heapql.HeapOptions;
import java.time.Duration;

/**
 * What the user chose when starting the server. No agent can change it.
 *
 * @param options for every dump. A call may give another mapping or baseline
 * @param showsSecrets whether queries read the dump itself, and not its view without secrets
 * @param timeLimit for one call. Zero is no limit
 */
public record ServerSettings(
    SharedFolders folders, HeapOptions options, boolean showsSecrets, Duration timeLimit) {}
