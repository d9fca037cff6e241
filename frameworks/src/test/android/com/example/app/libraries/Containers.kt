package com.example.app.libraries

import androidx.collection.CircularArray
import androidx.collection.MutableIntIntMap
import androidx.collection.MutableIntList
import androidx.collection.MutableIntObjectMap
import androidx.collection.MutableLongSet
import androidx.collection.MutableObjectIntMap
import androidx.collection.MutableObjectList
import androidx.collection.MutableOrderedScatterSet
import androidx.collection.MutableScatterMap
import androidx.collection.MutableScatterSet
import com.example.app.Screen

/** Fills each of androidx.collection's containers, and records what its own iteration gives. */
class Containers {
  class Sample(val container: Any, iterate: MutableList<Any>.() -> Unit) {
    val expected = buildList(iterate).joinToString(" ")
  }

  class Filled : Screen() {
    override fun play() {
      val map = MutableScatterMap<String, Int>()
      val intToObject = MutableIntObjectMap<String>()
      val objectToInt = MutableObjectIntMap<String>()
      val intToInt = MutableIntIntMap()
      val set = MutableScatterSet<String>()
      val ordered = MutableOrderedScatterSet<String>()
      val longs = MutableLongSet()
      val list = MutableObjectList<String>()
      val ints = MutableIntList()
      val ring = CircularArray<String>()
      for (n in 0..40) {
        map["k$n"] = n
        intToObject[n] = "v$n"
        objectToInt["k$n"] = n
        intToInt[n] = -n
        set += "e$n"
        ordered += "e$n"
        longs += n.toLong()
        list += "e$n"
        ints += n
        ring.addFirst("e$n")
      }
      // A removed entry leaves a mark, and a removed number also stays in its slot.
      for (n in 1..40 step 3) {
        map -= "k$n"
        intToObject -= n
        objectToInt -= "k$n"
        intToInt -= n
        set -= "e$n"
        ordered -= "e$n"
        longs -= n.toLong()
        list -= "e$n"
        ints -= n
        ring.popLast()
      }
      maps +=
        listOf(
          Sample(map) { map.forEach { key, value -> add("$key=$value") } },
          Sample(map.asMap()) { addAll(map.asMap().map { "${it.key}=${it.value}" }) },
          Sample(map.asMutableMap()) { addAll(map.asMap().map { "${it.key}=${it.value}" }) },
          Sample(intToObject) { intToObject.forEach { key, value -> add("$key=$value") } },
          Sample(objectToInt) { objectToInt.forEach { key, value -> add("$key=$value") } },
          Sample(intToInt) { intToInt.forEach { key, value -> add("$key=$value") } },
        )
      others +=
        listOf(
          Sample(set) { set.forEach { add(it) } },
          Sample(set.asMutableSet()) { addAll(set.asSet()) },
          Sample(ordered) { ordered.forEach { add(it) } },
          Sample(longs) { longs.forEach { add(it) } },
          Sample(list) { list.forEach { add(it) } },
          Sample(ints) { ints.forEach { add(it) } },
          Sample(ring) { repeat(ring.size()) { add(ring[it]) } },
        )
    }
  }

  companion object {
    val maps = mutableListOf<Sample>()
    val others = mutableListOf<Sample>()
  }
}
