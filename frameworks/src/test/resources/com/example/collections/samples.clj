(ns com.example.collections.samples
  (:import (clojure.lang PersistentQueue)
           (com.example.collections Sample Sample$Shape)))

(defn keep-as [shape container] (Sample/keep (Sample$Shape/valueOf shape) container))

(defn elements [size] (Sample/keysWithNull size))
(defn pairs [ks] (map (fn [k] [k (Sample/valueOf k)]) ks))
(defn thinned [remove-key container] (reduce remove-key container (take 9 (drop 11 (Sample/keys 20)))))

(doseq [size [0 1 2 5 8 9 32 33 70 1100]]
  (keep-as "LIST" (into [] (elements size)))
  (keep-as "LIST" (into () (elements size)))
  (keep-as "LIST" (pop (into PersistentQueue/EMPTY (elements size))))
  (keep-as "LIST" (subvec (into [] (elements (+ size 4))) 3 (+ size 3)))
  (keep-as "LIST" (doall (map identity (into [] (elements size)))))
  (keep-as "LIST" (doall (remove nil? (into () (elements size)))))
  (keep-as "LIST" (cons (str "first" size) (into [] (elements size))))
  (keep-as "LIST" (into (vector-of :long) (range size)))
  (keep-as "LIST" (range size))
  (keep-as "MAP" (thinned dissoc (into {} (pairs (elements size)))))
  (keep-as "MAP" (reduce (partial apply assoc) (hash-map) (pairs (elements size))))
  (keep-as "ORDERED_MAP" (thinned dissoc (into (sorted-map) (pairs (elements size)))))
  (keep-as "SET" (thinned disj (into #{} (elements size))))
  (keep-as "ORDERED_SET" (thinned disj (into (sorted-set) (elements size)))))

(keep-as "LIST" (pop (into [] (elements 33000))))
(keep-as "LIST" (nthnext (into [] (elements 70)) 35))
(keep-as "LIST" (next (object-array (elements 5))))
(keep-as "LIST" (range 9 -4 -3))
(keep-as "LIST" (first {:key :value}))
(keep-as "ORDERED_MAP" (array-map :plain 1 :some/qualified 2 'symbol 3 'some/symbol 4))

(Sample/keepUnreadable (map inc (range 100)))
(Sample/keepUnreadable (doto (map inc (range 100)) first))
(Sample/keepUnreadable (iterate inc 0))

(def settings {:pool {:size 8} :db/url (StringBuilder. "held under a keyword")})
