package com.example.app.libraries

import android.content.Context
import android.widget.PopupWindow
import android.widget.TextView
import androidx.fragment.app.DialogFragment
import androidx.fragment.app.Fragment
import androidx.lifecycle.DefaultLifecycleObserver
import androidx.lifecycle.LifecycleOwner
import com.example.app.Leak
import com.example.app.Player
import com.example.app.Screen
import io.reactivex.rxjava3.core.Flowable
import io.reactivex.rxjava3.core.Observable
import io.reactivex.rxjava3.core.Single
import io.reactivex.rxjava3.disposables.Disposable
import java.util.concurrent.CountDownLatch
import java.util.concurrent.Executors
import java.util.concurrent.TimeUnit
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.Job
import kotlinx.coroutines.MainScope
import kotlinx.coroutines.awaitCancellation
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.collectLatest
import kotlinx.coroutines.flow.combine
import kotlinx.coroutines.launch

/** Mechanisms within mechanisms, and mechanisms that a field keeps too. */
class Mixed {
  @Leak(suspect = "LiveAndKept.updates", pattern = "RXJAVA_SUBSCRIPTION", advice = "Then let go of it")
  class LiveAndKept : Screen() {
    override fun play() {
      updates = Observable.interval(1, TimeUnit.HOURS).subscribe { refresh() }
    }

    companion object {
      var updates: Disposable? = null
    }
  }

  @Leak(suspect = "ConsumerSingleObserver.onSuccess", pattern = "RXJAVA_SUBSCRIPTION", advice = "dispose of it")
  class LateSingle : Screen() {
    override fun play() {
      Single.timer(1, TimeUnit.HOURS).map { it + 1 }.subscribe { _ -> refresh() }
    }
  }

  @Leak(suspect = "CancelledFlowable.updates", pattern = "STATIC_FIELD", advice = "CancelledFlowable.updates")
  class CancelledFlowable : Screen() {
    override fun play() {
      updates = Flowable.never<String>().subscribe { refresh() }.apply { dispose() }
    }

    companion object {
      var updates: Disposable? = null
    }
  }

  @Leak(suspect = "BlockingCoroutine.play.1.this.0", pattern = "COROUTINE", advice = "cancel() its Job")
  class BlockingCoroutine : Screen() {
    override fun play() {
      val started = CountDownLatch(1)
      CoroutineScope(Dispatchers.IO).launch {
        started.countDown()
        block()
        refresh()
      }
      started.await()
    }
  }

  @Leak(suspect = "KeptJob.job", pattern = "COROUTINE", advice = "cancel() its Job")
  class KeptJob : Screen() {
    override fun play() {
      job =
        MainScope().launch {
          refresh()
          awaitCancellation()
        }
    }

    companion object {
      var job: Job? = null
    }
  }

  @Leak(suspect = "Combined.play.*this.0", pattern = "FLOW_COLLECTOR", advice = "Collect in a scope")
  class Combined : Screen() {
    override fun play() {
      MainScope().launch { combine(first, last) { a, b -> a + b }.collectLatest { title = it } }
    }

    companion object {
      val first = MutableStateFlow("Ada")
      val last = MutableStateFlow("Byron")
    }
  }

  @Leak(suspect = "ThreadPoolExecutor.workQueue", pattern = "EXECUTOR_TASK", advice = "remove it from the queue")
  class QueuedTask : Screen() {
    override fun play() {
      val executor = Executors.newFixedThreadPool(1)
      executor.execute { block() }
      executor.execute(::refresh)
    }
  }

  @Leak(suspect = "Tracker.onEvent", pattern = "INNER_CLASS", advice = "Tracker.onEvent")
  class BoundReference : Screen() {
    object Tracker {
      var onEvent: (() -> Unit)? = null
    }

    override fun play() {
      Tracker.onEvent = ::refresh
    }
  }

  @Leak(suspect = "Images.context", pattern = "FIELD", advice = "Images.context")
  class LazySingleton : Screen() {
    class Images {
      var context: Context? = null
    }

    override fun play() {
      images.context = this
    }

    companion object {
      val images by lazy { Images() }
    }
  }

  class PopupKeptForReuse : Screen() {
    private var menu: PopupWindow? = null

    override fun stays() = true

    override fun play() {
      menu = PopupWindow(TextView(this), 100, 100).apply { showAsDropDown(content) }
      Player.settle()
      menu?.dismiss()
    }
  }

  class DismissedDialogFragment : JetpackScreen(stays = true) {
    override fun play() {
      val dialog = DialogFragment().apply { show(supportFragmentManager, "confirm") }
      Player.settle()
      dialog.dismiss()
    }
  }

  @Leak(suspect = "LifecycleRegistry.observerMap", pattern = "LISTENER", advice = "Unregister")
  class ObservingItsActivity : JetpackScreen(stays = true) {
    class Page : Fragment() {
      override fun onStart() {
        super.onStart()
        requireActivity()
          .lifecycle
          .addObserver(
            object : DefaultLifecycleObserver {
              override fun onPause(owner: LifecycleOwner) = setMenuVisibility(false)
            }
          )
      }
    }

    override fun play() = visit(Page(), backStack = false)
  }
}
