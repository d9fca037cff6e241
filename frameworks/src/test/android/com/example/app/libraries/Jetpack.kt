package com.example.app.libraries

import android.content.Context
import android.database.DataSetObserver
import android.os.Bundle
import android.view.LayoutInflater
import android.view.View
import android.view.ViewGroup
import android.widget.ArrayAdapter
import android.widget.FrameLayout
import android.widget.TextView
import androidx.fragment.app.Fragment
import androidx.fragment.app.FragmentActivity
import androidx.lifecycle.MutableLiveData
import androidx.lifecycle.ViewModel
import androidx.lifecycle.ViewModelProvider
import androidx.lifecycle.lifecycleScope
import androidx.lifecycle.viewModelScope
import com.example.app.Case
import com.example.app.Leak
import com.example.app.Player
import kotlinx.coroutines.flow.MutableStateFlow
import kotlinx.coroutines.launch

/** A case on AndroidX's Activity. */
abstract class JetpackScreen(private val stays: Boolean = false) : FragmentActivity(), Case {
  override fun stays() = stays

  /** Shows a page, and then goes on to another. */
  fun visit(page: Fragment, backStack: Boolean = true) {
    supportFragmentManager.beginTransaction().add(android.R.id.content, page).commit()
    Player.settle()
    val next = supportFragmentManager.beginTransaction().replace(android.R.id.content, Fragment())
    if (backStack) next.addToBackStack(null)
    next.commit()
  }
}

/** As view binding generates it. */
class PageBinding(context: Context) {
  val title = TextView(context)
  val root = FrameLayout(context).apply { addView(title) }
}

/** AndroidX's Fragment, ViewModel and LiveData. */
class Jetpack {
  @Leak(suspect = "Page.binding", pattern = "FRAGMENT_VIEW", advice = "onDestroyView()")
  class KeptBinding : JetpackScreen(stays = true) {
    class Page : Fragment() {
      private lateinit var binding: PageBinding

      override fun onCreateView(inflater: LayoutInflater, parent: ViewGroup?, state: Bundle?): View {
        binding = PageBinding(requireContext())
        return binding.root
      }
    }

    override fun play() = visit(Page())
  }

  @Leak(suspect = "Page.adapter", pattern = "FRAGMENT_VIEW", advice = "onDestroyView()")
  class KeptAdapter : JetpackScreen(stays = true) {
    class Page : Fragment() {
      private lateinit var adapter: ArrayAdapter<String>

      override fun onCreateView(inflater: LayoutInflater, parent: ViewGroup?, state: Bundle?): View {
        val root = FrameLayout(requireContext())
        adapter = ArrayAdapter(requireContext(), android.R.layout.simple_list_item_1)
        adapter.registerDataSetObserver(
          object : DataSetObserver() {
            override fun onChanged() = root.invalidate()
          }
        )
        return root
      }
    }

    override fun play() = visit(Page())
  }

  @Leak(suspect = "ViewInStatic.last", pattern = "STATIC_FIELD", advice = "ViewInStatic.last")
  class ViewInStatic : JetpackScreen(stays = true) {
    class Page : Fragment() {
      override fun onCreateView(inflater: LayoutInflater, parent: ViewGroup?, state: Bundle?) =
        TextView(requireContext()).also { last = it }
    }

    override fun play() = visit(Page())

    companion object {
      var last: View? = null
    }
  }

  class ClearedBinding : JetpackScreen(stays = true) {
    class Page : Fragment() {
      private var binding: PageBinding? = null

      override fun onCreateView(inflater: LayoutInflater, parent: ViewGroup?, state: Bundle?) =
        PageBinding(requireContext()).also { binding = it }.root

      override fun onDestroyView() {
        super.onDestroyView()
        binding = null
      }
    }

    override fun play() = visit(Page())
  }

  @Leak(suspect = "KeptFragment.visited", pattern = "FIELD", advice = "KeptFragment.visited")
  class KeptFragment : JetpackScreen(stays = true) {
    class Page : Fragment()

    private val visited = mutableListOf<Fragment>()

    override fun play() = visit(Page().also(visited::add), backStack = false)
  }

  class PagesNotYetAdded : JetpackScreen(stays = true) {
    class Page : Fragment()

    private val pages = mutableListOf<Fragment>()

    override fun play() {
      pages += Page()
    }
  }

  @Leak(suspect = "ClearedModel.last", pattern = "STATIC_FIELD", advice = "ClearedModel.last")
  class ClearedModel : JetpackScreen() {
    class Model : ViewModel()

    override fun play() {
      last = ViewModelProvider(this)[Model::class.java]
    }

    companion object {
      var last: ViewModel? = null
    }
  }

  @Leak(suspect = "LiveData.mObservers", pattern = "LISTENER", advice = "removeObserver()")
  class ModelObservesForever : JetpackScreen() {
    class Model : ViewModel() {
      var total = 0

      init {
        totals.observeForever { total = it }
      }
    }

    override fun play() {
      ViewModelProvider(this)[Model::class.java]
    }

    companion object {
      val totals = MutableLiveData<Int>()
    }
  }

  class ModelInUse : JetpackScreen(stays = true) {
    class Model : ViewModel()

    override fun play() {
      current = ViewModelProvider(this)[Model::class.java]
    }

    companion object {
      var current: ViewModel? = null
    }
  }

  class ScopedToLifecycles : JetpackScreen() {
    class Model : ViewModel() {
      var name = ""

      init {
        viewModelScope.launch { names.collect { name = it } }
      }
    }

    override fun play() {
      ViewModelProvider(this)[Model::class.java]
      lifecycleScope.launch { names.collect { title = it } }
      titles.observe(this) { title = it }
    }

    companion object {
      val names = MutableStateFlow("Ada")
      val titles = MutableLiveData<String>()
    }
  }
}
