package com.example.app.framework;

import android.app.Activity;
import android.app.AlertDialog;
import android.app.Dialog;
import android.app.Fragment;
import android.app.Service;
import android.content.Context;
import android.content.Intent;
import android.os.Handler;
import android.os.HandlerThread;
import android.os.IBinder;
import android.os.Looper;
import android.view.View;
import android.widget.TextView;
import com.example.app.Player;
import com.example.app.Screen;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import org.robolectric.Robolectric;
import org.robolectric.android.controller.ServiceController;

/** What looks like a leak, and is none. */
public final class Harmless {
  private Harmless() {}

  public static class OwnClickHandler extends Screen {

    @Override
    public void play() {
      content.setOnClickListener(view -> refresh());
    }
  }

  public static class KeptApplicationContext extends Screen {
    static Context context;

    @Override
    public void play() {
      context = getApplicationContext();
    }
  }

  public static class WeaklyHeld extends Screen {
    static WeakReference<Activity> weak;
    static SoftReference<Activity> soft;

    @Override
    public void play() {
      weak = new WeakReference<>(this);
      soft = new SoftReference<>(this);
    }
  }

  public static class RemovedMessages extends Screen {
    static final Handler HANDLER = new Handler(Looper.getMainLooper());

    @Override
    public void play() {
      HANDLER.postDelayed(this::refresh, HOUR);
      HANDLER.removeCallbacksAndMessages(null);
    }
  }

  public static class StaticButOnScreen extends Screen {
    static Activity current;

    @Override
    public void play() {
      current = this;
    }

    @Override
    public boolean stays() {
      return true;
    }
  }

  public static class FragmentNotYetAdded extends Screen {
    Fragment next;

    public static class Page extends Fragment {}

    @Override
    public void play() {
      next = new Page();
    }

    @Override
    public boolean stays() {
      return true;
    }
  }

  public static class DialogKeptForReuse extends Screen {
    Dialog confirm;

    @Override
    public void play() {
      confirm = new AlertDialog.Builder(this).setMessage("Sure?").show();
      Player.settle();
      confirm.dismiss();
    }

    @Override
    public boolean stays() {
      return true;
    }
  }

  public static class FinishedHandlerThread extends Screen {
    HandlerThread thread;
    Handler handler;

    @Override
    public void play() throws Exception {
      thread = new HandlerThread("done");
      thread.start();
      handler = new Handler(thread.getLooper());
      thread.quit();
      thread.join();
    }

    @Override
    public boolean stays() {
      return true;
    }
  }

  public static class ViewKeptForReuse extends Screen {
    View banner;

    @Override
    public void play() {
      banner = new TextView(this);
      content.addView(banner);
      Player.settle();
      content.removeView(banner);
    }

    @Override
    public boolean stays() {
      return true;
    }
  }

  public static class RunningService extends Screen {
    static ServiceController<Sync> sync;

    public static class Sync extends Service {
      @Override
      public IBinder onBind(Intent intent) {
        return null;
      }
    }

    @Override
    public void play() {
      sync = Robolectric.buildService(Sync.class).create();
    }
  }
}
