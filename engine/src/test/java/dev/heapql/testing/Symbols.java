package dev.heapql.testing;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The top-level records that a heap refers to: names, loaded classes and stack traces. */
final class Symbols {
  private static final int UTF8 = 0x01;
  private static final int LOAD_CLASS = 0x02;
  private static final int STACK_FRAME = 0x04;
  private static final int STACK_TRACE = 0x05;
  private static final long FIRST_NAME_ID = 0x40_0000;

  private record Frame(long method, long signature, long file, DumpClass type, int line) {}

  private record Trace(int threadSerial, List<Integer> frameIds) {}

  private final Vm vm;
  private final Map<String, Long> names = new LinkedHashMap<>();
  private final List<Frame> frames = new ArrayList<>();
  private final List<Trace> traces = new ArrayList<>();

  Symbols(Vm vm) {
    this.vm = vm;
  }

  long id(String name) {
    return names.computeIfAbsent(name, unused -> FIRST_NAME_ID + 8L * names.size());
  }

  /** Starts an empty stack trace and gives its serial number. */
  int newTrace(int threadSerial) {
    traces.add(new Trace(threadSerial, new ArrayList<>()));
    return traces.size();
  }

  void addFrame(int trace, DumpClass type, String method, String file, int line) {
    frames.add(new Frame(id(method), id("()V"), id(file), type, line));
    traces.get(trace - 1).frameIds().add(frames.size());
  }

  void write(RecordBytes out, List<DumpClass> classes) {
    classes.forEach(type -> id(vm.spell(type.name())));
    names.forEach((name, id) -> out.record(UTF8, body -> body.id(id).bytes(modifiedUtf8(name))));
    for (int i = 0; i < classes.size(); i++) {
      writeClass(out, i + 1, classes.get(i));
    }
    for (int i = 0; i < frames.size(); i++) {
      writeFrame(out, i + 1, frames.get(i), classes.indexOf(frames.get(i).type()) + 1);
    }
    for (int i = 0; i < traces.size(); i++) {
      writeTrace(out, i + 1, traces.get(i));
    }
  }

  private void writeClass(RecordBytes out, int serial, DumpClass type) {
    long name = id(vm.spell(type.name()));
    for (int copy = 0; copy < Math.max(1, type.copies); copy++) {
      out.record(LOAD_CLASS, body -> body.u4(serial).id(type.address()).u4(0).id(name));
    }
  }

  private static void writeFrame(RecordBytes out, int id, Frame frame, int classSerial) {
    out.record(
        STACK_FRAME,
        body -> {
          body.id(id).id(frame.method()).id(frame.signature()).id(frame.file());
          body.u4(classSerial).u4(frame.line());
        });
  }

  private static void writeTrace(RecordBytes out, int serial, Trace trace) {
    out.record(
        STACK_TRACE,
        body -> {
          body.u4(serial).u4(trace.threadSerial()).u4(trace.frameIds().size());
          trace.frameIds().forEach(body::id);
        });
  }

  private static byte[] modifiedUtf8(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      new DataOutputStream(bytes).writeUTF(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Arrays.copyOfRange(bytes.toByteArray(), Short.BYTES, bytes.size());
  }
}
