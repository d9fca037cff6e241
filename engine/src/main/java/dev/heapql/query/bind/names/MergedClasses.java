package dev.heapql.query.bind.names;

import dev.heapql.model.classes.HeapClass;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.ClassPattern;
import dev.heapql.work.Doubt;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Warns where a class's name is used for its instances, and R8 has mixed them with another's. */
public final class MergedClasses {
  private static final int MOST_NAMED = 3;

  private final Context context;
  private volatile boolean toldApart;

  public MergedClasses(Context context) {
    this.context = context;
  }

  /** A statement that reads R8's class id knows of the merging. */
  public void noteMemberRead(String name) {
    if (name.equals(HeapClass.R8_CLASS_ID)) {
      toldApart = true;
    }
  }

  public void doubtInstancesOf(ClassPattern pattern) {
    for (HeapClass type : pattern.named().list()) {
      // A package or a regular expression is meant for many classes anyway.
      if (type.name().equals(pattern.name())
          ? type.hasMixedInstances()
          : type.mergedWith().contains(pattern.name())) {
        Doubt doubt = doubtAbout(type);
        context.doubt(
            doubt,
            () -> toldApart || !hasInstances(pattern) ? Optional.empty() : Optional.of(doubt));
      }
    }
  }

  private boolean hasInstances(ClassPattern pattern) {
    return pattern.withSubclasses().list().stream()
        .anyMatch(type -> context.objects().count(type) > 0);
  }

  private static Doubt doubtAbout(HeapClass type) {
    List<String> others = type.mergedWith();
    String named =
        others.isEmpty()
            ? "other classes"
            : others.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
                + (others.size() > MOST_NAMED ? " and more" : "");
    return new Doubt(
        "R8 merged "
            + type.name()
            + " with "
            + named
            + ", and the dump has their instances as one class",
        type.field(HeapClass.R8_CLASS_ID) == null
            ? "A -keep rule for the class stops that."
            : "Group or filter by `" + HeapClass.R8_CLASS_ID + "` to tell them apart.");
  }
}
