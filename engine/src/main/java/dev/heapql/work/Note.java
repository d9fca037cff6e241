package dev.heapql.work;

import dev.heapql.NoteCode;

/** Information that comes with an answer. Unlike a {@link Doubt}, it lets an assertion pass. */
public record Note(NoteCode code, String text) {}
