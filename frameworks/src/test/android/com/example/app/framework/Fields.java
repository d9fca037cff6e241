package com.example.app.framework;

import android.animation.ValueAnimator;
import android.app.Activity;
import android.app.Dialog;
import android.app.Fragment;
import android.content.Context;
import android.os.AsyncTask;
import android.os.Bundle;
import android.os.Message;
import android.util.LruCache;
import android.view.LayoutInflater;
import android.view.View;
import android.view.ViewGroup;
import android.widget.Button;
import android.widget.FrameLayout;
import android.widget.TextView;
import com.example.app.Leak;
import com.example.app.Player;
import com.example.app.Screen;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** Leaks whose fix is to clear a field of the app. */
public final class Fields {
  private Fields() {}

  @Leak(
      suspect = "StaticContext.context",
      pattern = "STATIC_FIELD",
      advice = "StaticContext.context")
  public static class StaticContext extends Screen {
    static Context context;

    @Override
    public void play() {
      context = this;
    }
  }

  @Leak(suspect = "StaticView.header", pattern = "STATIC_FIELD", advice = "StaticView.header")
  public static class StaticView extends Screen {
    static View header;

    @Override
    public void play() {
      header = new TextView(this);
      content.addView(header);
    }
  }

  @Leak(suspect = "StaticMap.OPENED", pattern = "STATIC_FIELD", advice = "StaticMap.OPENED")
  public static class StaticMap extends Screen {
    static final Map<String, Context> OPENED = new HashMap<>();

    @Override
    public void play() {
      OPENED.put("cart", this);
    }
  }

  @Leak(suspect = "StaticLambda.retry", pattern = "INNER_CLASS", advice = "StaticLambda.retry")
  public static class StaticLambda extends Screen {
    static Runnable retry;

    @Override
    public void play() {
      retry = this::refresh;
    }
  }

  @Leak(
      suspect = "HeldTwice.(first|second)",
      pattern = "STATIC_FIELD",
      advice = "Clear it",
      alsoHeld = true)
  public static class HeldTwice extends Screen {
    static Context first;
    static Context second;

    @Override
    public void play() {
      first = this;
      second = this;
    }
  }

  @Leak(
      suspect = "HeldTwiceByOneLambda.retry",
      pattern = "INNER_CLASS",
      advice = "HeldTwiceByOneLambda.retry")
  public static class HeldTwiceByOneLambda extends Screen {
    static Runnable retry;

    @Override
    public void play() {
      Context context = this;
      retry = () -> setTitle(context.getPackageName());
    }
  }

  @Leak(suspect = "Settings.context", pattern = "FIELD", advice = "Settings.context")
  public static class Singleton extends Screen {
    static final class Settings {
      static Settings instance;
      Context context;
    }

    @Override
    public void play() {
      Settings.instance = new Settings();
      Settings.instance.context = this;
    }
  }

  @Leak(suspect = "Session.current", pattern = "FIELD", advice = "Session.current")
  public static class ChainOfSingletons extends Screen {
    static final Graph GRAPH = new Graph();

    static final class Graph {
      final Repository repository = new Repository();
    }

    static final class Repository {
      final Session session = new Session();
    }

    static final class Session {
      Activity current;
    }

    @Override
    public void play() {
      GRAPH.repository.session.current = this;
    }
  }

  @Leak(
      suspect = "CancelledAnimator.pulse",
      pattern = "STATIC_FIELD",
      advice = "CancelledAnimator.pulse")
  public static class CancelledAnimator extends Screen {
    static ValueAnimator pulse;

    @Override
    public void play() {
      pulse = ValueAnimator.ofInt(0, 1).setDuration(HOUR);
      pulse.addUpdateListener(animation -> refresh());
      pulse.start();
      pulse.cancel();
    }
  }

  @Leak(
      suspect = "FinishedAsyncTask.load",
      pattern = "STATIC_FIELD",
      advice = "FinishedAsyncTask.load")
  public static class FinishedAsyncTask extends Screen {
    static AsyncTask<Void, Void, Void> load;

    @Override
    public void play() {
      load =
          new AsyncTask<>() {
            @Override
            protected Void doInBackground(Void... none) {
              return null;
            }

            @Override
            protected void onPostExecute(Void none) {
              refresh();
            }
          };
      load.executeOnExecutor(Runnable::run);
    }
  }

  @Leak(
      suspect = "ViewWithListener.retry",
      pattern = "STATIC_FIELD",
      advice = "ViewWithListener.retry")
  public static class ViewWithListener extends Screen {
    static Button retry;

    @Override
    public void play() {
      retry = new Button(getApplicationContext());
      retry.setOnClickListener(view -> refresh());
    }
  }

  @Leak(suspect = "UnsentMessage.draft", pattern = "STATIC_FIELD", advice = "UnsentMessage.draft")
  public static class UnsentMessage extends Screen {
    static Message draft;

    @Override
    public void play() {
      draft = new Message();
      draft.obj = this;
    }
  }

  @Leak(
      suspect = "DismissedStaticDialog.progress",
      pattern = "STATIC_FIELD",
      advice = "DismissedStaticDialog.progress")
  public static class DismissedStaticDialog extends Screen {
    static Dialog progress;

    @Override
    public void play() {
      progress = new Dialog(this);
      progress.show();
      Player.settle();
      progress.dismiss();
    }
  }

  @Leak(
      suspect = "UnaddedFragmentWithContext.next",
      pattern = "INNER_CLASS",
      advice = "Page.onDone")
  public static class UnaddedFragmentWithContext extends Screen {
    static Page next;

    public static class Page extends Fragment {
      Runnable onDone;
    }

    @Override
    public void play() {
      next = new Page();
      next.onDone = this::refresh;
    }
  }

  @Leak(
      suspect = "RemovedFragment.previous",
      pattern = "FIELD",
      advice = "RemovedFragment.previous")
  public static class RemovedFragment extends Screen {
    Fragment previous;

    public static class Page extends Fragment {}

    @Override
    public void play() {
      previous = new Page();
      getFragmentManager().beginTransaction().add(previous, "page").commitNow();
      getFragmentManager().beginTransaction().remove(previous).commitNow();
    }

    @Override
    public boolean stays() {
      return true;
    }
  }

  @Leak(suspect = "Page.title", pattern = "FRAGMENT_VIEW", advice = "onDestroyView()")
  public static class BackStackView extends Screen {
    public static class Page extends Fragment {
      TextView title;

      @Override
      public View onCreateView(LayoutInflater inflater, ViewGroup parent, Bundle state) {
        FrameLayout root = new FrameLayout(getActivity());
        title = new TextView(getActivity());
        root.addView(title);
        return root;
      }
    }

    @Override
    public void play() {
      getFragmentManager().beginTransaction().add(CONTAINER, new Page()).commit();
      Player.settle();
      getFragmentManager()
          .beginTransaction()
          .replace(CONTAINER, new Fragment())
          .addToBackStack(null)
          .commit();
    }

    @Override
    public boolean stays() {
      return true;
    }
  }

  @Leak(suspect = "InLruCache.CACHE", pattern = "FIELD", advice = "InLruCache.CACHE")
  public static class InLruCache extends Screen {
    static final LruCache<String, KeptPresenter.Presenter> CACHE = new LruCache<>(4);

    @Override
    public void play() {
      CACHE.put("cart", new KeptPresenter.Presenter(this));
    }
  }

  @Leak(
      suspect = "KeptPresenter.ALL",
      pattern = "FIELD",
      advice =
          "unregister it when its owner's life ends. The field to fix is Fields$KeptPresenter.ALL")
  public static class KeptPresenter extends Screen {
    static final List<Presenter> ALL = new ArrayList<>();

    static final class Presenter {
      final Activity view;

      Presenter(Activity view) {
        this.view = view;
      }
    }

    @Override
    public void play() {
      ALL.add(new Presenter(this));
    }
  }

  @Leak(
      suspect = "TwoInOneList.BY_TOPIC",
      pattern = "INNER_CLASS",
      advice = "Remove or unregister",
      alsoHeld = true)
  public static class TwoInOneList extends Screen {
    static final Map<String, List<Runnable>> BY_TOPIC = new HashMap<>();

    @Override
    public void play() {
      BY_TOPIC.put("cart", new ArrayList<>(List.of(this::refresh, this::finish)));
    }
  }

  @Leak(suspect = "ValueWithItsKey.ACTIONS", pattern = "INNER_CLASS", advice = "holds its own key")
  public static class ValueWithItsKey extends Screen {
    static final Map<Activity, Runnable> ACTIONS = new WeakHashMap<>();

    @Override
    public void play() {
      ACTIONS.put(this, this::refresh);
    }
  }
}
