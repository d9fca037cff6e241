package com.example.app;

import android.app.Activity;
import android.os.Looper;
import com.example.support.Dumps;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.Robolectric;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.Shadows;
import org.robolectric.android.controller.ActivityController;
import org.robolectric.annotation.Config;
import org.robolectric.shadows.ShadowAlertDialog;
import org.robolectric.shadows.ShadowChoreographer;
import org.robolectric.shadows.ShadowDialog;

/** Plays the cases that the property {@code cases} names, lists their verdicts, and dumps. */
@RunWith(RobolectricTestRunner.class)
@Config(manifest = Config.NONE, sdk = 35)
public class Player {
  /** As ActivityThread has them on a device. */
  private static final List<Activity> ON_SCREEN = new ArrayList<>();

  /** Runs what is due in the next few frames. */
  public static void settle() {
    Shadows.shadowOf(Looper.getMainLooper()).idleFor(Duration.ofMillis(100));
  }

  @Test
  public void playAndDump() throws Exception {
    // Otherwise each frame moves the clock on, and every animation ends at once.
    ShadowChoreographer.setPaused(true);
    ShadowChoreographer.setFrameDelay(Duration.ofMillis(16));
    List<String> verdicts = new ArrayList<>();
    for (Class<?> type : cases()) {
      play(type.asSubclass(Activity.class));
      verdicts.add(verdictOn(type));
    }
    // Robolectric remembers every dialog for the sake of tests.
    ShadowDialog.reset();
    ShadowAlertDialog.reset();
    Files.write(Dumps.folder().resolve("verdicts.tsv"), verdicts);
    Dumps.dumpAndExit();
  }

  private static List<Class<?>> cases() throws ClassNotFoundException {
    List<Class<?>> cases = new ArrayList<>();
    for (String name : System.getProperty("cases").split(",")) {
      cases.addAll(List.of(Class.forName(name).getDeclaredClasses()));
    }
    cases.removeIf(type -> !Case.class.isAssignableFrom(type));
    cases.sort(Comparator.comparing(Class::getName));
    return cases;
  }

  private static void play(Class<? extends Activity> type) throws Exception {
    ActivityController<? extends Activity> controller = Robolectric.buildActivity(type).setup();
    settle();
    Case played = (Case) controller.get();
    played.play();
    settle();
    if (played.stays()) {
      ON_SCREEN.add(controller.get());
    } else {
      controller.pause().stop().destroy();
      settle();
    }
  }

  private static String verdictOn(Class<?> type) {
    Leak leak = type.getAnnotation(Leak.class);
    return leak == null
        ? type.getName()
        : String.join(
            "\t",
            type.getName(),
            leak.suspect(),
            leak.pattern(),
            leak.advice(),
            String.valueOf(leak.alsoHeld()));
  }
}
