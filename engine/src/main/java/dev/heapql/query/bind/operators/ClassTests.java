package dev.heapql.query.bind.operators;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Span;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.trace.StableNames;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.names.ClassResolver;
import dev.heapql.query.bind.names.MergedClasses;
import dev.heapql.query.bind.names.NameConstants;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Bound;
import dev.heapql.query.ir.ClassPattern;
import dev.heapql.query.ir.ClassTest;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Vocabulary;
import dev.heapql.work.Doubt;
import dev.heapql.work.QueryError;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Binds the tests of a value against classes: {@code instanceof}, and {@code =} a class. */
final class ClassTests {
  private final Context context;
  private final MergedClasses merged;
  private final ClassResolver classes;

  ClassTests(Binder binder) {
    this.context = binder.context;
    this.merged = binder.compilation.merged;
    this.classes = binder.compilation.classes;
  }

  /** Whether values of this type are classes, even if they are given by name. */
  static boolean isClass(Type type) {
    return type.kind() == Type.Kind.CLASS || isAcrossDumps(type);
  }

  /** What a quoted name means beside a value that {@link #isClass}. */
  Bound named(Type comparedWith, String name, Span span) {
    boolean isFullName =
        isAcrossDumps(comparedWith) && namesInBothDumps(type -> true).contains(name);
    return isFullName ? Term.constant(Type.TEXT, name) : classes.require(name, span);
  }

  Term instanceOf(Term subject, ClassPattern pattern, Span span) {
    classes.requireInstantiable(pattern, span);
    ClassSet types = pattern.withSubclasses();
    if (isAcrossDumps(subject.type())) {
      Set<String> names = namesOf(types);
      return isNamed(
          subject,
          "instanceof " + pattern.name(),
          type -> type.lineage().stream().map(HeapClass::name).anyMatch(names::contains));
    }
    if (!subject.type().mayBeObject()) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          span,
          "'instanceof' tests an object or a class, and this is "
              + subject.type().kind().description(),
          subject.type().vocabulary() == Vocabulary.CLASS_NAME ? "Leave out '.name'." : "");
    }
    seekIfLeaked(subject, types);
    // That a class is an instance of Class is never what is asked.
    boolean ofClass = subject.type().kind() == Type.Kind.CLASS;
    return Term.suffix(
        subject, "instanceof " + pattern.name(), new ClassTest(types, ofClass, context.objects()));
  }

  /**
   * Whether the subject is one of some classes.
   *
   * @param selects whether the query wants the rows for which that holds, and not the others
   */
  Term equalsClass(Term subject, ClassPattern pattern, boolean selects, Span span) {
    merged.doubtInstancesOf(pattern);
    Type type = subject.type();
    if (selects && !subject.isConstant() && isClassOfObjects(type)) {
      classes.doubtIfOnlySubclassesHaveInstances(pattern, "'instanceof' includes them.");
    }
    if (isAcrossDumps(type)) {
      Set<String> names = namesOf(pattern.named());
      return isNamed(subject, "= " + pattern.name(), other -> names.contains(other.name()));
    }
    requireMayBeClass(type, pattern, span);
    HeapObjects objects = context.objects();
    if (type.kind() == Type.Kind.CLASS) {
      seekIfLeaked(subject, pattern.named());
      return Term.suffix(
          subject, "= " + pattern.name(), new ClassTest(pattern.named(), true, objects));
    }
    ClassSet instances = pattern.withSubclasses();
    Doubt aboutInstances =
        new Doubt(
            "'"
                + span.text()
                + "' tested an instance of "
                + pattern.name()
                + " against the class itself",
            "Use 'instanceof', or add .class to the class's name if that object is meant.");
    return Term.suffix(
        subject,
        "= " + pattern.name(),
        given -> {
          Object value = given[0];
          Object asClass = value instanceof Ref ref ? objects.asClass(ref.id()) : value;
          if (asClass == null
              && value instanceof Ref ref
              && instances.contains(objects.classIndex(ref.id()))) {
            context.doubt(aboutInstances);
          }
          return asClass instanceof HeapClass found && pattern.named().contains(found);
        });
  }

  private void requireMayBeClass(Type type, ClassPattern pattern, Span span) {
    HeapClass classClass = context.snapshot().classes().classClass();
    boolean mayBeClass =
        type.kind() == Type.Kind.CLASS
            || (type.mayBeObject()
                && type.candidates().anyMatch(context.snapshot(), classClass::equals));
    if (!mayBeClass) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          span,
          "cannot compare " + type.kind().description() + " with the class " + pattern.name(),
          type.mayBeObject()
              ? "To test an object's class, use 'instanceof'."
              : "Text goes in quotes.");
    }
  }

  private Term isNamed(Term className, String written, Predicate<HeapClass> test) {
    Set<String> names = namesInBothDumps(test);
    return Term.suffix(
        className, written, given -> given[0] instanceof String name && names.contains(name));
  }

  /** Both as they are, and without the numbers that growth() takes out of generated ones. */
  private Set<String> namesInBothDumps(Predicate<HeapClass> test) {
    return NameConstants.classesOfBothDumps(context).stream()
        .filter(test)
        .flatMap(type -> Stream.of(type.name(), StableNames.ofCode(type.name())))
        .collect(Collectors.toSet());
  }

  private static Set<String> namesOf(ClassSet types) {
    return types.list().stream().map(HeapClass::name).collect(Collectors.toSet());
  }

  private static boolean isClassOfObjects(Type type) {
    return type.vocabulary() == Vocabulary.CLASS_OF_OBJECT || isAcrossDumps(type);
  }

  private static boolean isAcrossDumps(Type type) {
    return type.vocabulary() == Vocabulary.CLASS_ACROSS_DUMPS;
  }

  /** A gate on one class must not pass because another leak holds its instances. */
  private void seekIfLeaked(Term subject, ClassSet sought) {
    boolean isClassOf = subject.type().kind() == Type.Kind.CLASS;
    Term object = isClassOf && subject instanceof Term.Member member ? member.owner() : subject;
    if (object.type().vocabulary() == Vocabulary.LEAKED_OBJECT) {
      context.seekLeaksOf(sought);
    }
  }
}
