package dev.heapql.cli.mcp;

import dev.heapql.Heap;
import dev.heapql.cli.help.HelpText;
import dev.heapql.cli.help.LanguageHelp;
import dev.heapql.cli.text.Resources;
import dev.heapql.cli.text.Screen;

/** The tool {@code help}: a guide for agents, and the shell's help on the language. */
final class HelpTool {
  /** Each further call costs an agent more than a longer list does. */
  private static final LanguageHelp.Audience AGENT =
      new LanguageHelp.Audience(AgentAdvice::on, AgentAdvice.DUMP, /* wantsFullLists= */ true);

  private HelpTool() {}

  static void run(ToolCall call) {
    String topic = LanguageHelp.topicOf(call.arguments().text(ToolParameter.TOPIC).orElse(""));
    HelpText text = new HelpText(Screen.NONE, Screen.NONE.width());
    if (topic.isEmpty()) {
      text.page(Resources.read(HelpTool.class, "guide.txt"));
    } else {
      explain(topic.strip(), call, text);
    }
    call.reply().prose(text.lines());
  }

  private static void explain(String topic, ToolCall call, HelpText text) {
    Heap heap = call.dump().heap();
    LanguageHelp language =
        new LanguageHelp(heap, query -> call.ownQuery(query, null), AGENT, text);
    if (!language.explainTopic(topic)) {
      language.explainWord(topic, LanguageHelp.topics(heap.builtins()));
    }
  }
}
