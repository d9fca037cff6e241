package com.example.app.libraries

import android.app.Activity
import android.content.Context
import androidx.collection.mutableScatterMapOf
import androidx.compose.runtime.AbstractApplier
import androidx.compose.runtime.Composition
import androidx.compose.runtime.Recomposer
import androidx.compose.runtime.mutableIntStateOf
import androidx.compose.runtime.mutableStateOf
import androidx.compose.runtime.remember
import androidx.compose.runtime.snapshots.Snapshot
import com.example.app.Leak
import com.example.app.Screen
import java.io.IOException
import java.net.InetAddress
import java.net.Proxy
import java.net.ServerSocket
import java.time.Duration
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.CoroutineStart.UNDISPATCHED
import kotlinx.coroutines.DelicateCoroutinesApi
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.GlobalScope
import kotlinx.coroutines.MainScope
import kotlinx.coroutines.SupervisorJob
import kotlinx.coroutines.cancel
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.delay
import kotlinx.coroutines.flow.MutableSharedFlow
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.flow.asStateFlow
import kotlinx.coroutines.flow.launchIn
import kotlinx.coroutines.flow.map
import kotlinx.coroutines.flow.onEach
import kotlinx.coroutines.launch
import okhttp3.Call
import okhttp3.Callback
import okhttp3.OkHttpClient
import okhttp3.Request
import okhttp3.Response

/** Coroutines, flows, Compose's runtime and OkHttp. */
@OptIn(DelicateCoroutinesApi::class)
class KotlinLibraries {
  @Leak(suspect = "InGlobalScope.*[.](this|L).0", pattern = "COROUTINE", advice = "cancel() its Job")
  class InGlobalScope : Screen() {
    override fun play() {
      GlobalScope.launch(start = UNDISPATCHED) {
        poll()
        refresh()
      }
    }

    private suspend fun poll() {
      coroutineScope { delay(HOUR) }
      refresh()
    }
  }

  @Leak(suspect = "InMainScope.play.1.this.0", pattern = "COROUTINE", advice = "cancel() its Job")
  class InMainScope : Screen() {
    override fun play() {
      MainScope().launch {
        delay(HOUR)
        refresh()
      }
    }
  }

  @Leak(suspect = "Receiving.play.1.this.0", pattern = "COROUTINE", advice = "cancel() its Job")
  class Receiving : Screen() {
    override fun play() {
      appScope.launch { for (next in titles) title = next }
    }
  }

  @Leak(suspect = "CollectingState.play.*this.0", pattern = "FLOW_COLLECTOR", advice = "Collect in a scope")
  class CollectingState : Screen() {
    override fun play() {
      appScope.launch { account.collect { title = it } }
    }
  }

  @Leak(suspect = "CollectingShared.play.*this.0", pattern = "FLOW_COLLECTOR", advice = "Collect in a scope")
  class CollectingShared : Screen() {
    override fun play() {
      events.map { it.trim() }.onEach { title = it }.launchIn(MainScope())
    }
  }

  class CancelledScope : Screen() {
    override fun play() {
      scope.launch(start = UNDISPATCHED) { account.collect { title = it } }
      scope.cancel()
    }

    companion object {
      val scope = MainScope()
    }
  }

  @Leak(suspect = "KeptSuspendLambda.retry", pattern = "STATIC_FIELD", advice = "KeptSuspendLambda.retry")
  class KeptSuspendLambda : Screen() {
    override fun play() {
      retry = { refresh() }
    }

    companion object {
      var retry: (suspend () -> Unit)? = null
    }
  }

  @Leak(suspect = "InStateFlow.top", pattern = "STATIC_FIELD", advice = "InStateFlow.top")
  class InStateFlow : Screen() {
    override fun play() {
      top.value = this
    }

    companion object {
      val top = MutableStateFlow<Activity?>(null)
    }
  }

  @Leak(suspect = "InComposeState.host", pattern = "STATIC_FIELD", advice = "InComposeState.host")
  class InComposeState : Screen() {
    override fun play() {
      host.value = this
    }

    companion object {
      val host = mutableStateOf<Context?>(null)
    }
  }

  @Leak(suspect = "InScatterMap.opened", pattern = "STATIC_FIELD", advice = "InScatterMap.opened")
  class InScatterMap : Screen() {
    override fun play() {
      opened["cart"] = this
    }

    companion object {
      val opened = mutableScatterMapOf<String, Context>()
    }
  }

  @Leak(suspect = "CompositionImpl.(composable|slotTable)", pattern = "COMPOSITION", advice = "dispose()")
  class Undisposed : Screen() {
    override fun play() {
      Composition(NoNodes(), recomposer).setContent { remember { content } }
    }
  }

  class DisposedComposition : Screen() {
    override fun play() {
      val composition = Composition(NoNodes(), recomposer)
      composition.setContent { remember { content } }
      composition.dispose()
    }
  }

  @Leak(suspect = "AsyncCall.responseCallback", pattern = "HTTP_CALL", advice = "cancel()")
  class SlowCall : Screen() {
    override fun play() {
      val client = OkHttpClient.Builder().proxy(Proxy.NO_PROXY).readTimeout(Duration.ZERO).build()
      val request = Request.Builder().url("http://127.0.0.1:${silentServer.localPort}/").build()
      val callback =
        object : Callback {
          override fun onFailure(call: Call, e: IOException) = refresh()

          override fun onResponse(call: Call, response: Response) = refresh()
        }
      client.newCall(request).enqueue(callback)
      connection = silentServer.accept()
    }
  }

  class NoNodes : AbstractApplier<Unit>(Unit) {
    override fun insertTopDown(index: Int, instance: Unit) {}

    override fun insertBottomUp(index: Int, instance: Unit) {}

    override fun remove(index: Int, count: Int) {}

    override fun move(from: Int, to: Int, count: Int) {}

    override fun onClear() {}
  }

  companion object {
    val appScope = CoroutineScope(SupervisorJob() + Dispatchers.Main)
    val titles = Channel<String>()
    val account = MutableStateFlow("Ada")
    val events = MutableSharedFlow<String>()
    val recomposer = Recomposer(Dispatchers.Main)
    val silentServer = ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))
    var connection: AutoCloseable? = null

    // For the test of values. Each snapshot makes a state keep another record.
    val publicAccount = account.asStateFlow()
    val nobody = MutableStateFlow<String?>(null)
    val query = mutableStateOf("a")
    val clicks = mutableIntStateOf(0)

    init {
      repeat(3) {
        Snapshot.withMutableSnapshot {
          query.value += "b"
          clicks.intValue++
        }
      }
    }
  }
}
