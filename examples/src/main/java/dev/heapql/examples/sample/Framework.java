package dev.heapql.examples.sample;

import dev.heapql.examples.sample.SampleObject.Field;
import dev.heapql.examples.sample.SampleObject.Instance;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shark.GcRoot;

/** Android's side of the process: threads, the main looper, contexts, windows and views. */
final class Framework {
  /** The device's uptime, in milliseconds, when the dump is taken. */
  static final long NOW = 5_400_000;

  private static final int API_LEVEL = 25;

  final Instance application;
  private final SampleHeap heap;
  private final SampleCollections containers;
  private final Instance looper;
  private final Instance activityThread;
  private @Nullable Instance lastMessage;
  private int threads;

  Framework(SampleHeap heap, SampleCollections containers, String applicationClass) {
    this.heap = heap;
    this.containers = containers;
    looper = heap.create("android.os.Looper");
    activityThread = heap.create("android.app.ActivityThread").set("mLooper", looper);
    application = context(applicationClass);
    describeDevice();
    startMainThread();
    startThread("FinalizerDaemon").set("daemon", true);
    startThread("Binder:4711_1");

    Instance binder = heap.create("android.app.ActivityThread$ApplicationThread");
    pinFromNativeCode(binder.set("this$0", activityThread));
    activityThread
        .set("mInitialApplication", application)
        .set("mAppThread", binder)
        .set("mH", handler("android.app.ActivityThread$H").set("this$0", activityThread));
    post(activityThread.get("mH"), /* what= */ 120, /* delay= */ 40);
    heap.type("android.app.ActivityThread").set("sCurrentActivityThread", activityThread);
  }

  Instance startThread(String name) {
    threads++;
    Instance thread =
        heap.create("java.lang.Thread")
            .set("name", heap.string(name))
            .set("contextClassLoader", heap.appLoader)
            .set("priority", Thread.NORM_PRIORITY)
            .set("tid", threads)
            .set("nativePeer", 0x7a_1000_0000L + 0xa00L * threads);
    heap.roots.add(new GcRoot.ThreadObject(thread.id(), threads, 0));
    return thread;
  }

  /** Puts an object in a local variable of the thread started last. */
  void holdOnStack(SampleObject local) {
    heap.roots.add(new GcRoot.JavaFrame(local.id(), threads, 0));
  }

  void pinFromNativeCode(SampleObject object) {
    heap.roots.add(new GcRoot.JniGlobal(object.id(), 0));
  }

  Instance handler(String className) {
    return heap.create(className).set("mLooper", looper).set("mQueue", looper.get("mQueue"));
  }

  /** Queues a message behind the others. */
  void post(Instance handler, int what, long delay) {
    Instance message =
        heap.create("android.os.Message")
            .set("target", handler)
            .set("what", what)
            .set("when", NOW + delay);
    if (lastMessage == null) {
      looper.get("mQueue").set("mMessages", message);
    } else {
      lastMessage.set("next", message);
    }
    lastMessage = message;
  }

  void startService(String className) {
    Instance service = context(className).set("mApplication", application);
    activityThread.set(
        "mServices", containers.arrayMapOf(heap.create("android.os.Binder"), service));
  }

  /** The Activity that the user sees, with these views and a title. */
  Instance resumedActivity(String className, String title, Instance... views) {
    Instance attachInfo = heap.create("android.view.View$AttachInfo");
    Instance activity = activity(className, title, attachInfo, views).set("mResumed", true);
    Instance decor = activity.get("mWindow").get("mDecor");
    Instance attributes =
        heap.create("android.view.WindowManager$LayoutParams")
            .set("mTitle", heap.string(className));
    Instance viewRoot =
        heap.create("android.view.ViewRootImpl")
            .set("mView", decor)
            .set("mContext", activity)
            .set("mAttachInfo", attachInfo)
            .set("mWindowAttributes", attributes.set("type", 1));
    attachInfo.set("mViewRootImpl", viewRoot).set("mRootView", decor.set("mParent", viewRoot));

    Instance token = heap.create("android.os.Binder");
    Instance record =
        heap.create("android.app.ActivityThread$ActivityClientRecord").set("token", token);
    activityThread.set(
        "mActivities", containers.arrayMapOf(token, record.set("activity", activity)));
    return activity;
  }

  /** An Activity that the framework has finished with, and holds no longer. */
  Instance destroyedActivity(String className, String title, Instance... views) {
    Instance activity = activity(className, title, null, views);
    activity.get("mWindow").set("mDestroyed", true);
    return activity.set("mDestroyed", true).set("mFinished", true);
  }

  Instance textView(String text) {
    return heap.create("android.widget.TextView").set("mText", heap.string(text));
  }

  Instance imageView(Instance bitmap) {
    Instance state = heap.create("android.graphics.drawable.BitmapDrawable$BitmapState");
    Instance drawable = heap.create("android.graphics.drawable.BitmapDrawable");
    drawable.set("mBitmapState", state.set("mBitmap", bitmap));
    return heap.create("android.widget.ImageView").set("mDrawable", drawable);
  }

  Instance button(String text, Instance listener) {
    Instance listeners = heap.create("android.view.View$ListenerInfo");
    return heap.create("android.widget.Button")
        .set("mText", heap.string(text))
        .set("mListenerInfo", listeners.set("mOnClickListener", listener));
  }

  private Instance activity(
      String className, String title, @Nullable Instance attachInfo, Instance... views) {
    Instance activity = context(className);
    Instance window = heap.create("com.android.internal.policy.PhoneWindow");
    Instance decor = heap.create("com.android.internal.policy.DecorView").set("mWindow", window);
    List<Instance> children = Stream.concat(Stream.of(textView(title)), Stream.of(views)).toList();
    for (Instance child : children) {
      attach(child.set("mParent", decor), activity, attachInfo);
    }
    attach(decor, activity, attachInfo);
    decor.set("mChildren", heap.array("android.view.View", 12, children));
    decor.set("mChildrenCount", children.size());
    window.set("mContext", activity).set("mCallback", activity).set("mDecor", decor);
    return activity
        .set("mApplication", application)
        .set("mMainThread", activityThread)
        .set("mWindow", window)
        .set("mTitle", heap.string(title));
  }

  private static void attach(Instance view, Instance activity, @Nullable Instance attachInfo) {
    view.set("mContext", activity).set("mAttachInfo", attachInfo);
    view.set("mWindowAttachCount", 1).set("mID", -1);
  }

  private Instance context(String className) {
    Instance base = heap.create("android.app.ContextImpl").set("mMainThread", activityThread);
    Instance context = heap.create(className).set("mBase", base);
    base.set("mOuterContext", context);
    return context;
  }

  private void describeDevice() {
    heap.type("android.os.Build")
        .set("MANUFACTURER", heap.string("Example"))
        .set("MODEL", heap.string("Sample Phone"))
        .set("ID", heap.string("SAMPLE.1"));
    heap.type("android.os.Build$VERSION")
        .set("RELEASE", heap.string("7.1.1"))
        .statics()
        .put(Field.parse("int SDK_INT"), API_LEVEL);
  }

  private void startMainThread() {
    Instance variable = heap.create("java.lang.ThreadLocal");
    String entryClass = "java.lang.ThreadLocal$ThreadLocalMap$Entry";
    Instance entry = heap.create(entryClass).set("referent", variable).set("value", looper);
    Instance locals =
        heap.create("java.lang.ThreadLocal$ThreadLocalMap")
            .set("table", heap.array(entryClass, 16, List.of(entry)))
            .set("size", 1);
    looper.set("mThread", startThread("main").set("threadLocals", locals));
    looper.set("mQueue", heap.create("android.os.MessageQueue"));
    holdOnStack(looper);
    heap.type("android.os.Looper").set("sMainLooper", looper).set("sThreadLocal", variable);
  }
}
