package dev.heapql.query.builtin.sources;

import static dev.heapql.query.builtin.properties.AndroidProperties.retainedNative;
import static dev.heapql.query.types.RowType.RETAINED_NATIVE;

import dev.heapql.NoteCode;
import dev.heapql.android.AndroidFacts;
import dev.heapql.android.Finalizers;
import dev.heapql.android.WatchedObjects;
import dev.heapql.android.leaks.Leak;
import dev.heapql.android.leaks.LeakGate;
import dev.heapql.android.leaks.LeakRules;
import dev.heapql.android.leaks.Leaks;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.ContentState;
import dev.heapql.model.trace.Holders;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.SourceDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.exec.scan.ObjectScan;
import dev.heapql.query.ir.RowSource;
import dev.heapql.query.rows.Rows;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Vocabulary;
import dev.heapql.work.Doubt;
import dev.heapql.work.Lazy;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** The sources of objects that should be gone. */
public final class LeakSources {
  private static final Doubt NO_LIFECYCLE =
      new Doubt(
          NoteCode.NO_LIFECYCLE,
          "no class in this dump has a lifecycle, so only a closed class loader can count as a leak",
          "Give yours one with 'define destroyed on YourClass = …', or try findings().");

  private static final Doubt NO_WATCHER =
      new Doubt(
          NoteCode.MISSING_NAME,
          "the dump has no KeyedWeakReference, so LeakCanary was not running",
          "If the app is obfuscated, give its mapping file.");

  private static final Doubt NO_VALUES =
      ContentState.ABSENT.doubt(
          "the values that most lifecycles and leak patterns rest on, so there may be more leaks, and other causes");
  private static final Doubt NO_WATCH_TIMES =
      ContentState.ABSENT.doubt("the times that tell which objects LeakCanary found retained");

  private LeakSources() {}

  public static List<SourceDef> all() {
    return List.of(
        SourceDef.of(
                new Doc(
                    "leaks()",
                    "The destroyed or watched objects that are strongly reachable, each with its path, the references to blame and the usual fix. Those with one cause come together, and one that leaks only through another is folded into it.",
                    "leaks()"),
                LeakSources::leakRows,
                LeakSources::leaks)
            .requiring(Leaks.REQUIRED),
        SourceDef.of(
                new Doc(
                    "signatures()",
                    "Every cause of every leak, with its number of leaks, and then each entry of the file of accepted leaks that has none.",
                    "signatures() where not accepted"),
                context -> signatureRows(),
                LeakSources::signatures)
            .requiring(Leaks.REQUIRED),
        SourceDef.ofObjects(
            new Doc(
                "watched()",
                "The objects that LeakCanary expects to have been collected.",
                "paths to watched()"),
            LeakSources::watched),
        SourceDef.of(
                new Doc(
                    "finalizers()",
                    "The objects whose `finalize()` has yet to run. The `pending` ones, which wait for nothing else, come first.",
                    "finalizers() group by class, pending"),
                LeakSources::finalizerRows,
                LeakSources::finalizers)
            .requiring(Finalizers.REQUIRED));
  }

  /** Which words a pattern may be depends on the rules, and is known once the call is bound. */
  private static RowType leakRows(Context context) {
    return leakRows(context, Type.TEXT);
  }

  private static RowType leakRows(Context context, Type pattern) {
    RowType.Builder<Leak> columns =
        PathRows.columns(Leak.class, Type.OBJECT.in(Vocabulary.LEAKED_OBJECT))
            .column("pattern", pattern, leak -> leak.cause().pattern())
            .column("suspect", Type.REFERENCES, leak -> leak.cause().suspect())
            .column("known_leak", Type.BOOLEAN, leak -> leak.cause().isKnown())
            .column("retained", Type.BYTES, leak -> context.snapshot().retained(leak.target()))
            .column("advice", Type.TEXT, leak -> leak.cause().advice())
            .hidden(RETAINED_NATIVE, Type.BYTES, retainedNative(context, Leak::target))
            .hidden("folded", Type.NUMBER, Leak::secondaryCount);
    if (context.dataset().acceptedLeaks().isGiven()) {
      columns
          .column("signature", Type.TEXT, Leak::signature)
          .column("accepted", Type.BOOLEAN, Leak::isAccepted);
    } else {
      columns
          .hidden("signature", Type.TEXT, Leak::signature)
          .hidden("accepted", Type.BOOLEAN, Leak::isAccepted);
    }
    return columns.build();
  }

  private static RowType signatureRows() {
    return RowType.of(LeakGate.Row.class)
        .column("signature", Type.TEXT, row -> row.signature().toString())
        .column("leaks", Type.NUMBER, LeakGate.Row::leaks)
        .column("accepted", Type.BOOLEAN, row -> row.entry() != null)
        .hidden("accepted_as", Type.TEXT, row -> Objects.toString(row.entry(), null))
        .build();
  }

  private static RowSource leaks(Arguments arguments) {
    Context context = arguments.context();
    DefinedLeakRules rules = new DefinedLeakRules(arguments);
    arguments.returns(leakRows(context, Type.oneOf(rules.patterns())));
    return search(
        arguments,
        lifecycle -> {
          LeakGate gate = gate(context, /* findsAllCauses= */ false);
          List<Leak> leaks = find(context, lifecycle, rules, gate);
          gate.tell(context::note);
          return leaks;
        });
  }

  private static RowSource signatures(Arguments arguments) {
    Context context = arguments.context();
    DefinedLeakRules rules = new DefinedLeakRules(arguments);
    return search(
        arguments,
        lifecycle -> {
          LeakGate gate = gate(context, /* findsAllCauses= */ true);
          find(context, lifecycle, rules, gate);
          return gate.rows();
        });
  }

  private static LeakGate gate(Context context, boolean findsAllCauses) {
    return new LeakGate(
        context.snapshot(), context.dataset().acceptedLeaks(), findsAllCauses, context::doubt);
  }

  private static RowSource search(Arguments arguments, Function<DefinedLifecycle, List<?>> finder) {
    Context context = arguments.context();
    DefinedLifecycle lifecycle = new DefinedLifecycle(arguments);
    context.needDominators();
    Lazy<List<?>> rows = new Lazy<>(() -> finder.apply(lifecycle));
    return operands -> {
      if (!hasLifecycle(context, lifecycle)) {
        context.doubt(NO_LIFECYCLE);
      }
      return rows.get();
    };
  }

  /** Every JVM has loaders with a built-in rule, and that must not let a gate pass. */
  private static boolean hasLifecycle(Context context, DefinedLifecycle lifecycle) {
    return !lifecycle.withoutLoaders().classes().isEmpty()
        || lifecycle.hasUsersRule()
        || WatchedObjects.of(context.snapshot()).hasWatcher();
  }

  static List<Leak> find(Context context, DefinedLifecycle lifecycle, LeakRules rules) {
    return find(context, lifecycle, rules, gate(context, /* findsAllCauses= */ false));
  }

  private static List<Leak> find(
      Context context, DefinedLifecycle lifecycle, LeakRules rules, LeakGate gate) {
    Snapshot snapshot = context.snapshot();
    if (snapshot.isHeapGraph()) {
      context.doubt(NO_VALUES);
    }
    if (AndroidFacts.mayHideLifecycles(snapshot)) {
      context.doubt(AndroidFacts.OBFUSCATION);
    }
    return Leaks.find(
        snapshot, lifecycle, rules, context.inspectors(), gate, context::note, context::doubt);
  }

  private static RowSource watched(Arguments arguments) {
    Context context = arguments.context();
    Snapshot snapshot = context.snapshot();
    return operands -> {
      WatchedObjects watched = WatchedObjects.of(snapshot);
      if (!watched.hasWatcher()) {
        context.doubt(NO_WATCHER);
      } else if (snapshot.isHeapGraph()) {
        context.doubt(NO_WATCH_TIMES);
      }
      return ObjectScan.visible(context, watched.all());
    };
  }

  private record Finalizable(int object, boolean pending) {}

  private static RowType finalizerRows(Context context) {
    return RowType.of(Finalizable.class)
        .object("object", Finalizable::object)
        .column("class", Type.CLASS, row -> context.objects().classOf(row.object()))
        .column("pending", Type.BOOLEAN, Finalizable::pending)
        .column("retained", Type.BYTES, row -> context.snapshot().retained(row.object()))
        .column("holder", Type.HOLDER, row -> Holders.of(context.snapshot()).holder(row.object()))
        .hidden(RETAINED_NATIVE, Type.BYTES, retainedNative(context, Finalizable::object))
        .build();
  }

  private static RowSource finalizers(Arguments arguments) {
    Finalizers finalizers = new Finalizers(arguments.snapshot());
    return operands -> {
      int[] references = finalizers.references();
      return Rows.view(
          references.length,
          i ->
              new Finalizable(
                  finalizers.objectOf(references[i]), finalizers.isPending(references[i])));
    };
  }
}
