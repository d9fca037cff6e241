package com.example.app;

import android.app.Activity;
import android.os.Bundle;
import android.widget.FrameLayout;
import java.util.concurrent.CountDownLatch;

/** A case on the platform's own Activity. */
public abstract class Screen extends Activity implements Case {
  public static final int CONTAINER = 0x1234;
  public static final long HOUR = 3_600_000;

  protected FrameLayout content;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    content = new FrameLayout(this);
    content.setId(CONTAINER);
    setContentView(content);
  }

  public void refresh() {
    content.invalidate();
  }

  /** Stands for work that takes longer than the screen lasts. */
  public static void block() {
    try {
      new CountDownLatch(1).await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
