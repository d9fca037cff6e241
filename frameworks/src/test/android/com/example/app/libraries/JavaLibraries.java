package com.example.app.libraries;

import android.app.Activity;
import com.example.app.Leak;
import com.example.app.Screen;
import dagger.internal.DoubleCheck;
import dagger.internal.Provider;
import io.reactivex.rxjava3.core.Observable;
import io.reactivex.rxjava3.disposables.CompositeDisposable;
import io.reactivex.rxjava3.disposables.Disposable;
import io.reactivex.rxjava3.observers.DisposableObserver;
import io.reactivex.rxjava3.subjects.PublishSubject;
import io.reactivex.rxjava3.subjects.ReplaySubject;
import java.util.concurrent.TimeUnit;
import org.greenrobot.eventbus.EventBus;
import org.greenrobot.eventbus.Subscribe;

/** RxJava, EventBus and Dagger. */
public final class JavaLibraries {
  private JavaLibraries() {}

  @Leak(
      suspect = "LambdaObserver.on(Next|Error)",
      pattern = "RXJAVA_SUBSCRIPTION",
      advice = "dispose of it")
  public static class SubjectSubscription extends Screen {
    static final PublishSubject<String> PRICES = PublishSubject.create();

    @Override
    public void play() {
      PRICES.map(String::trim).subscribe(this::setTitle, error -> refresh());
    }
  }

  @Leak(
      suspect = "LambdaObserver.onNext",
      pattern = "RXJAVA_SUBSCRIPTION",
      advice = "dispose of it")
  public static class IntervalSubscription extends Screen {

    @Override
    public void play() {
      Observable.interval(1, TimeUnit.HOURS).subscribe(tick -> refresh());
    }
  }

  @Leak(
      suspect = "ObserverSubclass.1.this.0",
      pattern = "RXJAVA_SUBSCRIPTION",
      advice = "dispose of it")
  public static class ObserverSubclass extends Screen {
    static final PublishSubject<String> NEWS = PublishSubject.create();

    @Override
    public void play() {
      NEWS.subscribe(
          new DisposableObserver<String>() {
            @Override
            public void onNext(String title) {
              setTitle(title);
            }

            @Override
            public void onError(Throwable error) {}

            @Override
            public void onComplete() {}
          });
    }
  }

  @Leak(
      suspect = "DisposedButKept.updates",
      pattern = "STATIC_FIELD",
      advice = "DisposedButKept.updates")
  public static class DisposedButKept extends Screen {
    static Disposable updates;

    @Override
    public void play() {
      updates = Observable.<String>never().subscribe(this::setTitle, error -> refresh());
      updates.dispose();
    }
  }

  @Leak(suspect = "CompletedButKept.ALL", pattern = "STATIC_FIELD", advice = "CompletedButKept.ALL")
  public static class CompletedButKept extends Screen {
    static final CompositeDisposable ALL = new CompositeDisposable();

    @Override
    public void play() {
      ALL.add(Observable.just("Cart").subscribe(this::setTitle));
    }
  }

  public static class Disposed extends Screen {
    static final PublishSubject<String> PRICES = PublishSubject.create();

    @Override
    public void play() {
      PRICES.subscribe(this::setTitle).dispose();
    }
  }

  @Leak(
      suspect = "EventBus.(typesBySubscriber|subscriptionsByEventType)",
      pattern = "LISTENER",
      advice = "unregister()")
  public static class OnTheBus extends Screen {
    @Subscribe
    public void onTitle(String title) {
      setTitle(title);
    }

    @Override
    public void play() {
      EventBus.getDefault().register(this);
    }
  }

  public static class OffTheBus extends Screen {
    @Subscribe
    public void onTitle(String title) {
      setTitle(title);
    }

    @Override
    public void play() {
      EventBus.getDefault().register(this);
      EventBus.getDefault().unregister(this);
    }
  }

  @Leak(suspect = "Navigator.host", pattern = "FIELD", advice = "Navigator.host")
  public static class Injected extends Screen {
    static final Component COMPONENT = new Component();

    /** As Dagger generates it for a scoped binding. */
    static final class Component {
      final Provider<Navigator> navigatorProvider =
          DoubleCheck.provider((Provider<Navigator>) Navigator::new);
    }

    static final class Navigator {
      Activity host;
    }

    @Override
    public void play() throws Exception {
      COMPONENT.navigatorProvider.get().host = this;
    }
  }

  @Leak(suspect = "ReplaySubject.buffer", pattern = "FIELD", advice = "in its buffer")
  public static class Replayed extends Screen {
    static final ReplaySubject<Activity> OPENED = ReplaySubject.create();

    @Override
    public void play() {
      OPENED.onNext(this);
    }
  }
}
