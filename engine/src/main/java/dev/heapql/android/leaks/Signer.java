package dev.heapql.android.leaks;

import static dev.heapql.android.accepted.LeakSignature.UNNAMED;
import static dev.heapql.android.accepted.LeakSignature.escape;
import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.android.accepted.LeakSignature;
import dev.heapql.android.accepted.SignedCause;
import dev.heapql.hprof.RootKind;
import dev.heapql.model.Snapshot;
import dev.heapql.model.application.ApplicationCode;
import dev.heapql.model.application.KnownCode;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Link;
import dev.heapql.model.references.Root;
import dev.heapql.model.threads.Threads;
import dev.heapql.model.trace.Holder;
import dev.heapql.model.trace.Holders;
import dev.heapql.model.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Makes the signature of one leak from its suspects. It leaves out all that may differ between two
 * builds or runs with the same fault: the names that compilers make up, those of classes that R8
 * merged, the insides of libraries, and the length of a linked structure.
 */
final class Signer {
  /** The names that javac, kotlinc, D8, ASM and the like give to lambdas and anonymous classes. */
  private static final Pattern GENERATED = Pattern.compile("\\$\\d|\\$\\$|\\$Proxy\\d|__\\d");

  private static final String THREAD_LOCAL_ENTRY = "java.lang.ThreadLocal$ThreadLocalMap$Entry";

  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final Root root;
  private final LeakExplainer.Explanation explanation;
  private final int target;

  private final List<String> steps = new ArrayList<>();
  private String site = "";
  private boolean hasMergedClass;

  private Signer(Snapshot snapshot, Root root, LeakExplainer.Explanation explanation) {
    // Only names come out, but the number of a merged class is a field's value.
    this.snapshot = snapshot.withSecrets();
    this.objects = this.snapshot.objects();
    this.root = root;
    this.explanation = explanation;
    this.target = explanation.trace().target();
  }

  static SignedCause sign(Snapshot snapshot, Root root, LeakExplainer.Explanation explanation) {
    return new Signer(snapshot, root, explanation).sign();
  }

  /** Whether a compiler or a framework made up the name. */
  static boolean isGenerated(HeapClass type) {
    return type.isHidden()
        || GENERATED.matcher(type.name()).find()
        || KnownCode.isProxy(type.name());
  }

  /** Whether the app's own code declares a field, or it is a static, whoever declares it. */
  static boolean isLandmark(Snapshot snapshot, Field field) {
    return field.isStatic() || !isLibrary(snapshot, field.sourceClass());
  }

  /** How a field reads in a signature that names it. */
  static String stepOf(Field field) {
    return field.isStatic()
        ? LeakSignature.STATIC + staticName(field)
        : escape(field.qualifiedName());
  }

  /** Equal for the instances of one class of the source, even if R8 merged it with others. */
  static String siteOf(Snapshot snapshot, int object) {
    HeapObjects objects = snapshot.withSecrets().objects();
    HeapClass type = objects.classOf(object);
    StringBuilder site = new StringBuilder(type.name());
    if (type.isHidden()) {
      site.append('/').append(type.index());
    }
    for (Field field : type.fields()) {
      if (field.name().equals(HeapClass.R8_CLASS_ID)) {
        site.append('/').append(objects.bits(object, field));
      }
    }
    return site.toString();
  }

  /** The Runnable that a thread was made with, or {@code NONE}. */
  static int taskOf(HeapObjects objects, int thread) {
    int holder = objects.field("holder").reference(thread);
    return holder == NONE
        ? objects.field("target").reference(thread)
        : objects.field("task").reference(holder);
  }

  private SignedCause sign() {
    List<Trace.Step> suspects =
        explanation.trace().steps().stream().filter(Trace.Step::suspect).toList();
    if (suspects.isEmpty() || isHeldByRoot()) {
      add((root.kind().isLocal() ? RootKind.THREAD_OBJECT : root.kind()).description());
    }
    for (int at = 0; at < suspects.size(); at++) {
      addSuspect(suspects.get(at), at == suspects.size() - 1);
    }
    if (steps.size() == 1 && root.thread() != NONE && isHeldByRoot()) {
      addTask(root.thread());
    }
    if (steps.isEmpty()) {
      add(UNNAMED);
    }
    String leakedClass = leakedClass();
    return new SignedCause(new LeakSignature(leakedClass, steps, 1), site, hasMergedClass);
  }

  private boolean isHeldByRoot() {
    String pattern = explanation.cause().pattern();
    return pattern.equals(LeakPattern.RUNNING_THREAD)
        || pattern.equals(LeakPattern.JNI_GLOBAL)
        || pattern.equals(LeakPattern.BINDER_STUB);
  }

  private String leakedClass() {
    HeapClass type = objects.classOf(target);
    if (!type.hasMixedInstances() && !isGenerated(type)) {
      return escape(type.name());
    }
    site += " " + siteOf(snapshot, target);
    hasMergedClass |= type.hasMixedInstances();
    return type.hasMixedInstances() ? UNNAMED : escape(outerOf(type.name())) + "$" + UNNAMED;
  }

  private void addSuspect(Trace.Step step, boolean isLast) {
    Link link = Objects.requireNonNull(step.link());
    Field field = link.field();
    if (field != null && field.isStatic()) {
      add(stepOf(field));
    } else if (field != null && (isLast || !isLinkOfChain(link))) {
      addField(link.source(), field);
    }
    step.nodes().intStream().limit(step.nodes().size() - 1L).forEach(this::addThreadLocal);
  }

  /** Such as {@code Node.next}, of which there may be any number, or none. */
  private boolean isLinkOfChain(Link link) {
    return objects.classOf(link.source()).equals(objects.classOf(link.target()))
        && !objects.classOf(link.source()).hasMixedInstances();
  }

  private void addField(int holder, Field field) {
    HeapClass owner = field.owner();
    boolean isLibrary = isLibrary(snapshot, field.sourceClass());
    if (owner.hasMixedInstances() || (isGenerated(owner) && !isLibrary)) {
      if (steps.isEmpty()) {
        addLibrarySuperclass(owner);
      }
      addUnnamed(holder, owner);
    } else if (!isLibrary) {
      add(stepOf(field));
    } else if (steps.isEmpty() && !isGenerated(owner)) {
      // The first reference names the mechanism, as Message.callback does.
      if (owner.isA("android.os.Message") && field.name().equals("obj")) {
        addClassOf(objects.field("target").reference(holder));
      }
      add(stepOf(field));
    } else if (!KnownCode.isPlatform(field.sourceClass())) {
      // R8 may merge a library's class in the next build, but never the platform's.
      add(UNNAMED);
    }
  }

  /**
   * Tells an anonymous TimerTask from a SuspendLambda. R8 merges no classes that differ in this.
   */
  private void addLibrarySuperclass(HeapClass type) {
    type.lineage().stream()
        .skip(1)
        .filter(parent -> parent.superclass() != null && !isGenerated(parent))
        .filter(parent -> KnownCode.isLibrary(parent.name()))
        // Whether a Kotlin lambda has a superclass depends on the compilers.
        .filter(parent -> !parent.name().startsWith("kotlin.jvm.internal."))
        .findFirst()
        .ifPresent(parent -> add(escape(parent.simpleName())));
  }

  /** Where a lambda was written is said only if that is not in the leaked class. */
  private void addUnnamed(int object, HeapClass type) {
    site = siteOf(snapshot, object);
    String outer = outerOf(type.name());
    // R8 merges a lambda only with lambdas, but an anonymous class with any class.
    hasMergedClass |= type.hasMixedInstances() && !type.name().contains("Lambda");
    boolean saysMore =
        !type.hasMixedInstances() && !outer.equals(outerOf(objects.classOf(target).name()));
    add(saysMore ? escape(simpleName(outer)) + "$" + UNNAMED : UNNAMED);
  }

  /** Adds a Handler or a task that is on no path to the leak, if it is the app's. */
  private boolean addClassOf(int object) {
    if (object == NONE) {
      return false;
    }
    HeapClass type = objects.classOf(object);
    if (!type.hasMixedInstances() && isLibrary(snapshot, type.name())) {
      return false;
    }
    if (type.hasMixedInstances() || isGenerated(type)) {
      addUnnamed(object, type);
    } else {
      add(escape(type.simpleName()));
    }
    return true;
  }

  /** Not the method that has the local: Android records none, and R8 inlines methods. */
  private void addTask(int thread) {
    int task = taskOf(objects, thread);
    if (addClassOf(thread) || addClassOf(task)) {
      return;
    }
    // A pool's thread. Its outermost call in the app is the task that it is running.
    for (Threads.Frame frame : Threads.of(snapshot).frames(thread)) {
      if (!frame.className().isEmpty() && !isLibrary(snapshot, frame.className())) {
        site = frame.method();
      }
    }
    if (!site.isEmpty()) {
      add(UNNAMED);
    }
  }

  /** All values of ThreadLocals are held alike, so the field that has the variable is named. */
  private void addThreadLocal(int node) {
    if (objects.classOf(node).name().equals(THREAD_LOCAL_ENTRY)) {
      Holder field = Holders.of(snapshot).ofThreadLocal(objects.field("referent").reference(node));
      if (field != null) {
        add(GENERATED.matcher(field.name()).find() ? UNNAMED : escape(field.name()));
      }
    }
  }

  private void add(String step) {
    boolean repeats =
        step.equals(UNNAMED)
            ? !steps.isEmpty() && steps.get(steps.size() - 1).equals(UNNAMED)
            : steps.contains(step);
    if (!repeats) {
      steps.add(step);
    }
  }

  private static String staticName(Field field) {
    String owner = field.sourceClass();
    return GENERATED.matcher(owner).find()
        ? escape(simpleName(outerOf(owner))) + "$" + UNNAMED + "." + escape(field.name())
        : escape(field.qualifiedName());
  }

  /** Not all but the app's inferred packages, as that inference may differ between two dumps. */
  private static boolean isLibrary(Snapshot snapshot, String className) {
    return KnownCode.isPlatform(className)
        || (KnownCode.isLibrary(className)
            && !ApplicationCode.of(snapshot).containsClassNamed(className));
  }

  /** The top-level class. D8 once called a lambda {@code app.-$$Lambda$Outer$hash}. */
  private static String outerOf(String className) {
    String name = className.replace("-$$Lambda$", "");
    int nested = name.indexOf('$', name.lastIndexOf('.') + 1);
    return nested < 0 ? name : name.substring(0, nested);
  }

  private static String simpleName(String className) {
    return className.substring(className.lastIndexOf('.') + 1);
  }
}
