/**
 * The Model Context Protocol (MCP) server. {@code AgentTools} lists the tools, and {@code
 * ToolRunner} runs them. Only {@code AgentServer} and its transport use the SDK.
 */
@NullMarked
package dev.heapql.cli.mcp;

import org.jspecify.annotations.NullMarked;
