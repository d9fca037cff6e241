package dev.heapql.cli;

import dev.heapql.HeapOptions;
import dev.heapql.cli.capture.AndroidCapture;
import dev.heapql.cli.capture.Capture;
import dev.heapql.cli.capture.JvmCapture;
import dev.heapql.cli.capture.PipedDump;
import dev.heapql.cli.format.Format;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.Input;
import dev.heapql.cli.run.OptionValues;
import dev.heapql.cli.run.Settings;
import dev.heapql.cli.run.StdIo;
import dev.heapql.grammar.NearMatches;
import java.io.File;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;

/** The command line, parsed, and what it asks for. */
final class ParsedArguments {
  private static final Pattern LOOKS_LIKE_A_QUERY =
      Pattern.compile(
          "(?is)(select|from|paths|all paths|assert|with|describe)\\s.*|\\w+\\(.*\\)([\\s;].*)?");

  private static final String STANDARD_INPUT = "-";

  private final CommandLine line;

  ParsedArguments(String[] arguments) {
    Options options = new Options();
    for (Flag flag : Flag.values()) {
      options.addOption(flag.toOption());
    }
    // Commons CLI, because picocli takes longer to start than most queries take to run.
    DefaultParser parser =
        DefaultParser.builder()
            .setAllowPartialMatching(false)
            .setStripLeadingAndTrailingQuotes(false)
            .get();
    try {
      line = parser.parse(options, arguments);
    } catch (UnrecognizedOptionException e) {
      throw unknownFlag(e.getOption());
    } catch (MissingArgumentException e) {
      Option option = e.getOption();
      String name = option.getOpt() == null ? "--" + option.getLongOpt() : "-" + option.getOpt();
      throw Failure.usage(name + " needs a value");
    } catch (ParseException e) {
      throw Failure.usage(String.valueOf(e.getMessage()));
    }
  }

  private static Failure unknownFlag(String flag) {
    String hint = NearMatches.hint(flag, Arrays.stream(Flag.values()).map(Flag::toString).toList());
    return Failure.usage(
        "there is no flag " + flag, hint.isEmpty() ? "heapql --help lists them." : hint);
  }

  Optional<Subcommand> subcommand() {
    return line.getArgList().stream().findFirst().flatMap(Subcommand::named);
  }

  /** The arguments that are neither flags, nor the subcommand, nor a dump on standard input. */
  List<String> operands() {
    return line.getArgList().stream()
        .skip(subcommand().isPresent() ? 1 : 0)
        .filter(operand -> !(operand.equals(STANDARD_INPUT) && readsDumpFromInput()))
        .toList();
  }

  boolean readsDumpFromInput() {
    return line.getArgList().contains(STANDARD_INPUT)
        && subcommand().map(Set.of(Subcommand.SERVE, Subcommand.REDACT)::contains).orElse(true);
  }

  /** Whether {@code -} is the subcommand's first operand. */
  boolean startsWithStandardInput() {
    return line.getArgList().indexOf(STANDARD_INPUT) == 1;
  }

  void refuseServingFlags() {
    if (has(Flag.PORT)) {
      throw Failure.usage("--port is for heapql serve");
    }
    if (has(Flag.STRINGS)) {
      throw Failure.usage("--strings is for heapql mcp", "A report takes --report-strings.");
    }
  }

  Optional<Path> startupFile(StdIo io) {
    return has(Flag.NO_STARTUP_FILE) ? Optional.empty() : StartupFile.find(io);
  }

  /** Other shells take a query after the file, so people will try that here. */
  void refuseQueryAsOperand() {
    for (String operand : operands()) {
      if (LOOKS_LIKE_A_QUERY.matcher(operand).matches() && !new File(operand).exists()) {
        throw Failure.usage(
            "there is no file '" + operand + "'", "To run it as a query, put -e before it.");
      }
    }
  }

  boolean has(Flag flag) {
    return line.hasOption(flag.longName());
  }

  /** The flag's value. If it was given twice the last counts, so an alias can be overridden. */
  Optional<String> text(Flag flag) {
    List<String> values = values(flag);
    return values.isEmpty() ? Optional.empty() : Optional.of(values.get(values.size() - 1));
  }

  Optional<Path> path(Flag flag) {
    return text(flag).map(Path::of);
  }

  /** Every file that the operands and the other flags name. */
  List<Path> filesBeside(Flag own) {
    Stream<String> ofFlags =
        Arrays.stream(Flag.values())
            .filter(flag -> flag.takesFile() && flag != own)
            .flatMap(flag -> values(flag).stream());
    return Stream.concat(operands().stream(), ofFlags).map(Path::of).toList();
  }

  Optional<Integer> number(Flag flag) {
    return text(flag).map(text -> OptionValues.wholeNumber(flag.toString(), text));
  }

  List<String> values(Flag flag) {
    return has(flag) ? List.of(line.getOptionValues(flag.longName())) : List.of();
  }

  /** What {@code -e} and {@code -f} name, in order. */
  List<Input> inputs(InputStream standardInput, Function<Path, Input> reader) {
    List<Input> inputs = new ArrayList<>();
    for (Option option : line.getOptions()) {
      if (option.getLongOpt().equals(Flag.EXECUTE.longName())) {
        inputs.add(Input.typed(option.getValue()));
      } else if (option.getLongOpt().equals(Flag.FILE.longName())) {
        String file = option.getValue();
        if (file.equals(STANDARD_INPUT) && readsDumpFromInput()) {
          throw Failure.usage("standard input cannot have both the dump and the statements");
        }
        inputs.add(
            file.equals(STANDARD_INPUT) ? Input.piped(standardInput) : reader.apply(Path.of(file)));
      }
    }
    return inputs;
  }

  Settings settings() {
    Settings settings = new Settings();
    settings.format = text(Flag.FORMAT).map(OptionValues::format).orElse(Format.TABLE);
    settings.timeout = text(Flag.TIMEOUT).map(OptionValues::duration).orElse(Duration.ZERO);
    settings.timing = has(Flag.TIMING);
    settings.checksHideSecrets = has(Flag.JUNIT) && !has(Flag.REPORT_STRINGS);
    settings.hostAccess = has(Flag.ALLOW_HOST_ACCESS);
    for (String parameter : values(Flag.PARAM)) {
      String[] parts = parameter.split("=", 2);
      if (parts.length < 2 || parts[0].isEmpty()) {
        throw Failure.usage("--param takes name=value, not '" + parameter + "'");
      }
      settings.parameters.put(parts[0].replaceFirst("^\\$", ""), OptionValues.parameter(parts[1]));
    }
    return settings;
  }

  private List<String> applicationPackages() {
    return values(Flag.APP).stream()
        .flatMap(list -> Arrays.stream(list.split(",", -1)))
        .map(String::strip)
        .toList();
  }

  /** The start-up file comes first, so that those on the command line override it. */
  HeapOptions heapOptions(Optional<Path> startupFile) {
    if (has(Flag.BASELINE_MAPPING) && !has(Flag.BASELINE)) {
      throw Failure.usage("--baseline-mapping needs --baseline");
    }
    HeapOptions options =
        HeapOptions.defaults()
            .withUnreachable(has(Flag.UNREACHABLE))
            .withLikeMat(has(Flag.LIKE_MAT))
            .withRules(
                Stream.concat(startupFile.stream(), values(Flag.RULES).stream().map(Path::of))
                    .toArray(Path[]::new))
            .withExtensions(
                ExtensionJars.load(values(Flag.EXTENSION).stream().map(Path::of).toList()));
    options = path(Flag.CACHE_DIR).map(options::withCacheDirectory).orElse(options);
    options = options.withApplicationPackages(applicationPackages());
    options = path(Flag.MAPPING).map(options::withMapping).orElse(options);
    // The first --accept makes the file.
    options =
        path(Flag.ACCEPTED)
            .filter(file -> !has(Flag.ACCEPT) || Files.exists(file))
            .map(options::withAcceptedLeaks)
            .orElse(options);
    options = path(Flag.BASELINE).map(options::withBaseline).orElse(options);
    options = path(Flag.BASELINE_MAPPING).map(options::withBaselineMapping).orElse(options);
    options = number(Flag.THREADS).map(options::withThreads).orElse(options);
    options = number(Flag.SNAPSHOT).map(options::withSnapshot).orElse(options);
    options = number(Flag.HEADER_BYTES).map(options::withHeaderBytes).orElse(options);
    options = number(Flag.REFERENCE_BYTES).map(options::withReferenceBytes).orElse(options);
    return number(Flag.ALIGNMENT).map(options::withAlignment).orElse(options);
  }

  /** Takes the statements that are to run on the dump, as far as they are known. */
  Optional<Capture> capture(List<Input> inputs) {
    if (has(Flag.BITMAPS) && !has(Flag.ADB)) {
      throw Failure.usage("--bitmaps is for a dump that is being taken, so it needs --adb");
    }
    boolean wantsBitmaps =
        Stream.of(Flag.BITMAPS, Flag.EXPORT_BITMAPS, Flag.REPORT).anyMatch(this::has)
            || subcommand().equals(Optional.of(Subcommand.SERVE))
            || inputs.stream().anyMatch(Input::mayReadBitmaps);
    if (has(Flag.PID) && has(Flag.ADB)) {
      throw Failure.usage("give either --pid or --adb, not both");
    }
    if (readsDumpFromInput()) {
      if (has(Flag.PID) || has(Flag.ADB)) {
        throw Failure.usage("give a dump on standard input, or capture one, but not both");
      }
      return Optional.of(new PipedDump());
    }
    if (has(Flag.SAVE) && !has(Flag.PID) && !has(Flag.ADB)) {
      throw Failure.usage("--save keeps a captured dump, so it needs --pid or --adb");
    }
    return number(Flag.PID)
        .<Capture>map(JvmCapture::new)
        .or(
            () ->
                text(Flag.ADB)
                    .map(
                        app ->
                            new AndroidCapture(
                                app, wantsBitmaps, AndroidCapture.DEFAULT_STALL_TIMEOUT)));
  }
}
