package dev.heapql.query.optimize;

import static java.util.Objects.requireNonNull;

import dev.heapql.analysis.duplicates.TextDictionary;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Term;
import dev.heapql.query.vector.CodedVector;
import java.util.List;
import java.util.Optional;

/**
 * {@code strings() group by text} groups by the codes of the {@link TextDictionary}, which index an
 * array as objects do. To build that costs as much as to hash the texts, so it is used only if it
 * was built ahead of time.
 */
final class GroupByTextCode extends Rule<Plan.Aggregate> {
  private final Context context;

  GroupByTextCode(Context context) {
    super(Plan.Aggregate.class);
    this.context = context;
  }

  @Override
  Optional<Plan> apply(Plan.Aggregate aggregate) {
    if (aggregate.keys().stream().noneMatch(GroupByTextCode::isTextOfString)
        || !TextDictionary.isBuilt(context.snapshot())) {
      return Optional.empty();
    }
    List<Term> keys =
        aggregate.keys().stream().map(key -> isTextOfString(key) ? codeOf(key) : key).toList();
    return Optional.of(
        new Plan.Aggregate(aggregate.input(), keys, aggregate.carried(), aggregate.calls()));
  }

  /** A text is total only if its owner is sure to be a String, and this view has the contents. */
  private static boolean isTextOfString(Term key) {
    return key instanceof Term.Member member
        && member.reader().builtIn().equals("text")
        && member.reader().isTotal();
  }

  private Term codeOf(Term text) {
    TextDictionary dictionary = TextDictionary.of(context.snapshot());
    return KeyCodes.of(
        "text_code",
        ((Term.Member) text).owner(),
        strings -> dictionary.codesOf(requireNonNull(CodedVector.idsOf(strings))));
  }
}
