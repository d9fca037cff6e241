package dev.heapql.cli;

import static java.util.stream.Collectors.joining;

import dev.heapql.cli.format.Format;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.text.Quoted;
import java.util.Arrays;

/** Writes the scripts that teach a shell to complete the command's flags. */
final class ShellCompletion {
  private static final String FORMATS = String.join(" ", Format.names());

  private ShellCompletion() {}

  static String script(String shell) {
    return switch (shell) {
      case "bash" -> bash();
      case "zsh" -> zsh();
      case "fish" -> fish();
      default -> throw Failure.usage("heapql completion takes bash, zsh or fish");
    };
  }

  private static String bash() {
    String flags = Arrays.stream(Flag.values()).map(Flag::toString).collect(joining(" "));
    return """
        _heapql() {
          local word=${COMP_WORDS[COMP_CWORD]} choices=
          case ${COMP_WORDS[COMP_CWORD-1]} in
            --format) choices='%s' ;;
            cache) choices='list clear' ;;
            completion) choices='bash zsh fish' ;;
            *) [[ $word == -* ]] && choices='%s' ;;
          esac
          COMPREPLY=($(compgen -W "$choices" -- "$word"))
        }
        complete -o default -F _heapql heapql
        """
        .formatted(FORMATS, flags);
  }

  private static String zsh() {
    StringBuilder script = new StringBuilder("_heapql() {\n  _arguments \\\n");
    for (Flag flag : Flag.values()) {
      String choices =
          flag == Flag.FORMAT ? "(" + FORMATS + ")" : flag.takesFile() ? "_files" : " ";
      String value = flag.value.isEmpty() ? "" : ":" + flag.value + ":" + choices;
      String rest = "[" + flag.summary + "]" + value;
      script.append("    ").append(Quoted.forShell("*" + flag + rest)).append(" \\\n");
      if (!flag.letter.isEmpty()) {
        script.append("    ").append(Quoted.forShell("*-" + flag.letter + rest)).append(" \\\n");
      }
    }
    return script.append("    '*:dump:_files'\n}\ncompdef _heapql heapql\n").toString();
  }

  private static String fish() {
    StringBuilder script = new StringBuilder();
    for (Flag flag : Flag.values()) {
      script.append("complete -c heapql -l ").append(flag.longName());
      script.append(flag.letter.isEmpty() ? "" : " -s " + flag.letter);
      script.append(flag.value.isEmpty() ? "" : flag.takesFile() ? " -r" : " -x");
      script.append(flag == Flag.FORMAT ? " -a " + Quoted.forShell(FORMATS) : "");
      script.append(" -d ").append(Quoted.forShell(flag.summary)).append('\n');
    }
    return script.toString();
  }
}
