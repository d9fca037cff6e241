package dev.heapql.hprof.perfetto;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The original names of classes and fields, from the deobfuscation packets of a trace. */
final class TraceMapping {
  private static final int PACKAGE_NAME = 1;
  private static final int CLASSES = 3;

  // Of a class, and the first two of a member too.
  private static final int OBFUSCATED_NAME = 1;
  private static final int DEOBFUSCATED_NAME = 2;
  private static final int MEMBERS = 3;

  /** The package of the graph's process, as far as its name tells. */
  private final String processPackage;

  /** By obfuscated name. Each app has its own class {@code a}. */
  private final Map<String, List<InPackage>> classes = new HashMap<>();

  private record InPackage(String packageName, Entry entry) {}

  /** A class, or a member of one. */
  private record Entry(String obfuscated, String original, Map<String, String> members) {
    static Entry read(ProtoReader message, boolean hasMembers) throws IOException {
      String obfuscated = "";
      String original = "";
      Map<String, String> members = new HashMap<>(0);
      while (message.next()) {
        if (message.field() == OBFUSCATED_NAME) {
          obfuscated = message.string();
        } else if (message.field() == DEOBFUSCATED_NAME) {
          original = message.string();
        } else if (message.field() == MEMBERS && hasMembers) {
          Entry member = read(message.message(), /* hasMembers= */ false);
          // One that R8 moved has the class that it came from before its name.
          members.put(member.obfuscated(), GraphField.parse(member.original()).name());
        }
      }
      return new Entry(obfuscated, original.isEmpty() ? obfuscated : original, members);
    }
  }

  TraceMapping(String processName) {
    this.processPackage = processName.replaceFirst(":.*", "");
  }

  void add(ProtoReader mapping) throws IOException {
    String packageName = "";
    List<Entry> entries = new ArrayList<>();
    while (mapping.next()) {
      switch (mapping.field()) {
        case PACKAGE_NAME -> packageName = mapping.string();
        case CLASSES -> entries.add(Entry.read(mapping.message(), /* hasMembers= */ true));
        default -> {}
      }
    }
    for (Entry entry : entries) {
      classes
          .computeIfAbsent(entry.obfuscated(), name -> new ArrayList<>(1))
          .add(new InPackage(packageName, entry));
    }
  }

  /** The original name of a class, or of an array's, that was loaded from a location. */
  String className(String dumped, String location) {
    int brackets = dumped.indexOf('[');
    String element = brackets < 0 ? dumped : dumped.substring(0, brackets);
    Entry entry = find(element, location);
    return entry == null ? dumped : entry.original() + dumped.substring(element.length());
  }

  String fieldName(GraphField field, String location) {
    Entry owner = find(field.owner(), location);
    return owner == null ? field.name() : owner.members().getOrDefault(field.name(), field.name());
  }

  /** Nothing if several apps' mappings could be meant. */
  private @Nullable Entry find(String className, String location) {
    List<Entry> candidates =
        classes.getOrDefault(className, List.of()).stream()
            .filter(candidate -> mayBeOf(candidate.packageName(), location))
            .map(InPackage::entry)
            .distinct()
            .toList();
    return candidates.size() == 1 ? candidates.get(0) : null;
  }

  /** An installed app's code is in {@code /data/app/…/PACKAGE-SUFFIX/}. */
  private boolean mayBeOf(String packageName, String location) {
    if (packageName.isEmpty() || location.isEmpty()) {
      return true;
    }
    return location.startsWith("/data/app/")
        ? location.contains("/" + packageName + "-")
        : packageName.equals(processPackage);
  }
}
