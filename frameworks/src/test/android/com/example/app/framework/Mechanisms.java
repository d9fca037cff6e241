package com.example.app.framework;

import android.animation.ValueAnimator;
import android.app.AlertDialog;
import android.content.BroadcastReceiver;
import android.content.ComponentCallbacks;
import android.content.Context;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.res.Configuration;
import android.database.ContentObserver;
import android.net.Uri;
import android.os.AsyncTask;
import android.os.Handler;
import android.os.HandlerThread;
import android.os.Looper;
import android.os.Message;
import com.example.app.Leak;
import com.example.app.Screen;
import java.util.ArrayList;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Leaks whose fix is to stop something that is still going on. */
public final class Mechanisms {
  private Mechanisms() {}

  @Leak(
      suspect = "Message.callback",
      pattern = "HANDLER_MESSAGE",
      advice = "removeCallbacksAndMessages")
  public static class DelayedRunnable extends Screen {

    @Override
    public void play() {
      new Handler(Looper.getMainLooper()).postDelayed(this::refresh, HOUR);
    }
  }

  @Leak(
      suspect = "Message.target",
      pattern = "HANDLER_MESSAGE",
      advice = "removeCallbacksAndMessages")
  public static class InnerHandler extends Screen {

    @Override
    public void play() {
      Handler handler =
          new Handler(Looper.getMainLooper()) {
            @Override
            public void handleMessage(Message message) {
              refresh();
            }
          };
      handler.sendEmptyMessageDelayed(1, HOUR);
      handler.sendEmptyMessageDelayed(2, HOUR);
    }
  }

  @Leak(suspect = "Message.obj", pattern = "HANDLER_MESSAGE", advice = "removeCallbacksAndMessages")
  public static class BackgroundMessage extends Screen {

    @Override
    public void play() {
      HandlerThread thread = new HandlerThread("sync");
      thread.start();
      Handler handler = new Handler(thread.getLooper());
      handler.sendMessageDelayed(handler.obtainMessage(1, this), HOUR);
    }
  }

  @Leak(suspect = "BusyThread.1.this.0", pattern = "RUNNING_THREAD", advice = "Stop it")
  public static class BusyThread extends Screen {

    @Override
    public void play() {
      new Thread("upload") {
        @Override
        public void run() {
          block();
          refresh();
        }
      }.start();
    }
  }

  @Leak(suspect = "RunnableAdapter.task", pattern = "EXECUTOR_TASK", advice = "Cancel it")
  public static class ScheduledTask extends Screen {
    static final ScheduledExecutorService POLLER = Executors.newScheduledThreadPool(1);

    @Override
    public void play() {
      POLLER.scheduleAtFixedRate(this::refresh, 1, 1, TimeUnit.HOURS);
    }
  }

  @Leak(suspect = "RepeatingTimer.1.this.0", pattern = "EXECUTOR_TASK", advice = "Cancel it")
  public static class RepeatingTimer extends Screen {

    @Override
    public void play() {
      new Timer("poll")
          .schedule(
              new TimerTask() {
                @Override
                public void run() {
                  refresh();
                }
              },
              HOUR,
              HOUR);
    }
  }

  @Leak(suspect = "RunningAsyncTask.1.this.0", pattern = "EXECUTOR_TASK", advice = "Cancel it")
  public static class RunningAsyncTask extends Screen {

    @Override
    public void play() throws Exception {
      CountDownLatch started = new CountDownLatch(1);
      new AsyncTask<Void, Void, Void>() {
        @Override
        protected Void doInBackground(Void... none) {
          started.countDown();
          block();
          refresh();
          return null;
        }
      }.executeOnExecutor(Executors.newSingleThreadExecutor());
      started.await();
    }
  }

  @Leak(suspect = "Thread.threadLocals|Entry.value", pattern = "THREAD_LOCAL", advice = "remove()")
  public static class PerThreadContext extends Screen {
    static final ThreadLocal<Context> CURRENT = new ThreadLocal<>();

    @Override
    public void play() {
      CURRENT.set(this);
    }
  }

  @Leak(
      suspect = "ValueAnimator.mUpdateListeners",
      pattern = "OBJECT_ANIMATOR",
      advice = "cancel()")
  public static class RunningAnimator extends Screen {

    @Override
    public void play() {
      ValueAnimator pulse = ValueAnimator.ofInt(0, 1).setDuration(HOUR);
      pulse.addUpdateListener(animation -> refresh());
      pulse.start();
    }
  }

  @Leak(
      suspect = "WindowManagerGlobal.m(Views|Roots)",
      pattern = "OPEN_WINDOW",
      advice = "dismiss()")
  public static class ShowingDialog extends Screen {

    @Override
    public void play() {
      new AlertDialog.Builder(this).setMessage("Saving").show();
    }
  }

  @Leak(
      suspect = "ContentObserverEntry.observer",
      pattern = "CONTENT_OBSERVER",
      advice = "unregisterContentObserver()")
  public static class WatchedContent extends Screen {

    @Override
    public void play() {
      getApplicationContext()
          .getContentResolver()
          .registerContentObserver(
              Uri.parse("content://notes"),
              true,
              new ContentObserver(null) {
                @Override
                public void onChange(boolean self) {
                  refresh();
                }
              });
    }
  }

  @Leak(suspect = "[.]registeredReceivers", pattern = "LISTENER", advice = "Unregister")
  public static class WatchedBroadcast extends Screen {

    @Override
    public void play() {
      getApplicationContext()
          .registerReceiver(
              new BroadcastReceiver() {
                @Override
                public void onReceive(Context context, Intent intent) {
                  refresh();
                }
              },
              new IntentFilter(Intent.ACTION_SCREEN_OFF));
    }
  }

  @Leak(
      suspect = "ComponentCallbacksController.mComponentCallbacks",
      pattern = "LISTENER",
      advice = "Unregister")
  public static class WatchedConfiguration extends Screen {

    @Override
    public void play() {
      getApplication()
          .registerComponentCallbacks(
              new ComponentCallbacks() {
                @Override
                public void onConfigurationChanged(Configuration changed) {
                  refresh();
                }

                @Override
                public void onLowMemory() {}
              });
    }
  }

  @Leak(suspect = "Cart.listeners", pattern = "LISTENER", advice = "Unregister")
  public static class OwnRegistry extends Screen {
    static final Cart CART = new Cart();

    static final class Cart {
      final List<Runnable> listeners = new ArrayList<>();
    }

    @Override
    public void play() {
      CART.listeners.add(this::refresh);
    }
  }

  @Leak(
      suspect = "RegisteredTwice.(PRICE|STOCK)_LISTENERS",
      pattern = "LISTENER",
      advice = "Unregister",
      alsoHeld = true)
  public static class RegisteredTwice extends Screen {
    static final List<Runnable> PRICE_LISTENERS = new ArrayList<>();
    static final List<Runnable> STOCK_LISTENERS = new ArrayList<>();

    @Override
    public void play() {
      Runnable listener = this::refresh;
      PRICE_LISTENERS.add(listener);
      STOCK_LISTENERS.add(listener);
    }
  }

  @Leak(
      suspect = "Message.callback",
      pattern = "HANDLER_MESSAGE",
      advice = "removeCallbacksAndMessages",
      alsoHeld = true)
  public static class TwoHandlers extends Screen {

    @Override
    public void play() {
      new Handler(Looper.getMainLooper()).postDelayed(this::refresh, HOUR);
      new Handler(Looper.getMainLooper()).postDelayed(this::finish, 2 * HOUR);
    }
  }

  @Leak(
      suspect = "MessageQueue.mIdleHandlers",
      pattern = "LISTENER",
      advice = "removeIdleHandler()")
  public static class WhenIdle extends Screen {

    @Override
    public void play() {
      Looper.myQueue()
          .addIdleHandler(
              () -> {
                refresh();
                return true;
              });
    }
  }

  @Leak(
      suspect = "Thread.defaultUncaughtExceptionHandler",
      pattern = "LISTENER",
      advice = "restore it")
  public static class CrashReporter extends Screen {

    @Override
    public void play() {
      Thread.setDefaultUncaughtExceptionHandler((thread, error) -> refresh());
    }
  }

  @Leak(suspect = "UniAccept.fn", pattern = "LISTENER", advice = "A CompletableFuture holds")
  public static class PendingStage extends Screen {
    static final CompletableFuture<String> CONFIG = new CompletableFuture<>();

    @Override
    public void play() {
      CONFIG.thenAccept(this::setTitle);
    }
  }

  @Leak(
      suspect = "ThreadPoolExecutor.threadFactory",
      pattern = "RUNNING_THREAD",
      advice = "shutdown()")
  public static class IdlePool extends Screen {

    @Override
    public void play() {
      ExecutorService pool =
          Executors.newFixedThreadPool(2, task -> new Thread(task, getLocalClassName()));
      pool.execute(() -> {});
      pool.execute(() -> {});
    }
  }
}
