import Shatterproof.Definitions

/-! # The count of maximal structures

Theorem 1 counts (dkn)^kn structures. That is too few for all of them, but enough for a family in
which every structure, without its constant, is contained.

There are kn places, each of which holds a monomial. Each of a variable's k reads picks a place and
an exponent from 1 to d. Unused reads go to a spare place, which exists whenever a read is unused.

## Main declarations

* `Places.fill`: the structure that a table of picks describes.
* `structure_count`: (dkn)^kn read-k structures contain those of all neurons in the class. -/

namespace Shatterproof

namespace Places

/-- All lists of so many letters. -/
def words {α : Type} (letters : List α) : Nat → List (List α)
  | 0 => [[]]
  | r + 1 => letters.flatMap fun a => (words letters r).map (a :: ·)

/-- The number of words is a power of the number of letters. -/
theorem length_words {α : Type} (letters : List α) (r : Nat) :
    (words letters r).length = letters.length ^ r := by
  induction r with
  | zero => rfl
  | succ r ih => simp [words, ih, List.map_const', Nat.pow_succ']

/-- `words` lists exactly the words of that length. -/
theorem mem_words {α : Type} {letters w : List α} {r : Nat} :
    w ∈ words letters r ↔ w.length = r ∧ ∀ a ∈ w, a ∈ letters := by
  induction r generalizing w with
  | zero => cases w <;> simp [words]
  | succ r ih => cases w <;> simp [words, ih] <;> grind

/-- What one read can pick: a place, and an exponent from 1 to `d`. -/
def picks (places d : Nat) : List (Nat × Nat) :=
  (List.range places).flatMap fun p => (List.range' 1 d).map (p, ·)

/-- `picks` lists exactly the pairs in range. -/
theorem mem_picks {places d p e : Nat} :
    (p, e) ∈ picks places d ↔ p < places ∧ 1 ≤ e ∧ e ≤ d := by
  simp [picks]; omega

/-- A variable's exponent in place `p`: that of its first read there, or 0. -/
def exponent (reads : List (Nat × Nat)) (p : Nat) : Nat :=
  match reads.find? (·.1 == p) with
  | some pick => pick.2
  | none => 0

/-- An exponent comes from a read in that place, or is 0 because there is none. -/
theorem exponent_cases (reads : List (Nat × Nat)) (p : Nat) :
    (p, exponent reads p) ∈ reads ∨ (exponent reads p = 0 ∧ ∀ e, (p, e) ∉ reads) := by
  unfold exponent
  split
  next pick h =>
    obtain rfl : pick.1 = p := by simpa using List.find?_some h
    exact .inl (List.mem_of_find?_eq_some h)
  next h => exact .inr ⟨rfl, fun e he => by simpa using List.find?_eq_none.mp h _ he⟩

/-- The monomial in place `p`, where row `v` of the table holds the reads of variable `v`. -/
def monomial (n : Nat) (table : List (List (Nat × Nat))) (p : Nat) : Monomial :=
  (List.range n).flatMap fun v => List.replicate (exponent (table.getD v []) p) v

/-- Each variable occurs as often as its exponent says. -/
theorem count_monomial (n : Nat) (table : List (List (Nat × Nat))) (p v : Nat) :
    (monomial n table p).count v = if v < n then exponent (table.getD v []) p else 0 := by
  unfold monomial
  induction n with
  | zero => rfl
  | succ n ih =>
    rw [List.range_succ, List.flatMap_append, List.count_append, ih, List.flatMap_singleton,
      List.count_replicate]
    grind

/-- The monomials in all the places. -/
def fill (n places : Nat) (table : List (List (Nat × Nat))) : List Monomial :=
  (List.range places).map (monomial n table)

/-- The union bound. -/
theorem countP_le_add {α : Type} {p : α → Bool} (q r : α → Bool) (items : List α)
    (h : ∀ a, p a = true → q a = true ∨ r a = true) :
    items.countP p ≤ items.countP q + items.countP r := by
  induction items with
  | nil => simp
  | cons a rest ih => have := h a; simp only [List.countP_cons]; grind

/-- A variable is in no more monomials than its row has reads. -/
theorem reads_fill (n places : Nat) (table : List (List (Nat × Nat))) (v : Nat) :
    (fill n places table).countP (v ∈ ·) ≤ (table.getD v []).length := by
  rw [fill, List.countP_map, List.countP_eq_length_filter,
    ← List.length_map (as := table.getD v []) (·.1)]
  refine (List.filter_sublist.nodup List.nodup_range).length_le_of_subset fun p hp => ?_
  have positive : 0 < (monomial n table p).count v := by simpa using (List.mem_filter.mp hp).2
  rw [count_monomial] at positive
  rcases exponent_cases (table.getD v []) p with member | ⟨zero, -⟩
  · exact List.mem_map.mpr ⟨_, member, rfl⟩
  · simp only [zero, ite_self, Nat.lt_irrefl] at positive

/-- The first `n` variables are in at most kn monomials, and in fewer if `w` has an unused read. -/
theorem countP_below {k : Nat} {s : List Monomial} (reads : ∀ v, s.countP (v ∈ ·) ≤ k) (w n : Nat) :
    s.countP (·.any (· < n)) + (if w < n ∧ s.countP (w ∈ ·) < k then 1 else 0) ≤ k * n := by
  induction n with
  | zero => simp
  | succ n ih =>
    have := countP_le_add (p := fun u : Monomial => u.any (· < n + 1)) (·.any (· < n)) (n ∈ ·) s
      (by simp only [List.any_eq_true, decide_eq_true_eq]; grind)
    have := reads n
    rw [Nat.mul_succ]
    by_cases same : w = n
    · subst same; split <;> omega
    · split at ih <;> split <;> omega

/-- The reads of `v` in the structure `s`. Unused reads go to the first place after `s`. -/
def readsOf (k : Nat) (s : List Monomial) (v : Nat) : List (Nat × Nat) :=
  (s.zipIdx.filter (v ∈ ·.1)).map (fun x => (x.2, x.1.count v))
    ++ List.replicate (k - s.countP (v ∈ ·)) (s.length, 1)

/-- With the unused ones, a variable has exactly `k` reads. -/
theorem length_readsOf {k v : Nat} {s : List Monomial} (reads : s.countP (v ∈ ·) ≤ k) :
    (readsOf k s v).length = k := by
  have : s.zipIdx.countP (v ∈ ·.1) = s.countP (v ∈ ·) := by
    conv => rhs; rw [← List.zipIdx_map_fst 0 s, List.countP_map]
    rfl
  rw [readsOf, List.length_append, List.length_map, ← List.countP_eq_length_filter, this,
    List.length_replicate]
  omega

/-- A read is either in a monomial of `s` or unused. -/
theorem mem_readsOf {k v p e : Nat} {s : List Monomial} :
    (p, e) ∈ readsOf k s v ↔ (∃ u, s[p]? = some u ∧ v ∈ u ∧ u.count v = e)
      ∨ (s.countP (v ∈ ·) < k ∧ p = s.length ∧ e = 1) := by
  simp only [readsOf, List.mem_append, List.mem_map, List.mem_filter, List.mem_replicate,
    List.mem_zipIdx_iff_getElem?, Prod.exists, Prod.mk.injEq, decide_eq_true_eq]
  refine or_congr ⟨?_, fun ⟨u, place, member, count⟩ => ⟨u, p, ⟨place, member⟩, rfl, count⟩⟩
    (by omega)
  rintro ⟨u, _, ⟨place, member⟩, rfl, count⟩
  exact ⟨u, place, member, count⟩

/-- The reads of `v` give back its exponent in each monomial of `s`. -/
theorem exponent_readsOf (k v : Nat) {s : List Monomial} {p : Nat} (hp : p < s.length) :
    exponent (readsOf k s v) p = s[p].count v := by
  have place := List.getElem?_eq_getElem hp
  rcases exponent_cases (readsOf k s v) p with member | ⟨zero, absent⟩
  · rcases mem_readsOf.mp member with ⟨u, hu, -, count⟩ | unused
    · rw [← count, Option.some.inj (place.symm.trans hu)]
    · omega
  · rw [zero, List.count_eq_zero.mpr fun member =>
      absent _ (mem_readsOf.mpr (.inl ⟨_, place, member, rfl⟩))]

/-- Some table describes all the monomials of a read-k structure that has no constant. -/
theorem exists_table {n k d : Nat} (hd : 1 ≤ d) {s : List Monomial}
    (each : ∀ u ∈ s, u ≠ [] ∧ (∀ v ∈ u, v < n) ∧ ∀ v, u.count v ≤ d)
    (reads : ∀ v, s.countP (v ∈ ·) ≤ k) :
    ∃ table ∈ words (words (picks (k * n) d) k) n,
      ∀ u ∈ s, ∃ w ∈ fill n (k * n) table, w.Perm u := by
  have all : s.countP (·.any (· < n)) = s.length := List.countP_eq_length.mpr fun u hu => by
    obtain ⟨v, hv⟩ := List.exists_mem_of_ne_nil u (each u hu).1
    exact List.any_eq_true.mpr ⟨v, hv, decide_eq_true ((each u hu).2.1 v hv)⟩
  have room := fun w => countP_below reads w n
  rw [all] at room
  have fits : s.length ≤ k * n := Nat.le_trans (Nat.le_add_right _ _) (room 0)
  refine ⟨(List.range n).map (readsOf k s), mem_words.mpr ⟨by simp, ?_⟩, fun u hu => ?_⟩
  · refine List.forall_mem_map.mpr fun v hv => mem_words.mpr ⟨length_readsOf (reads v), ?_⟩
    rintro ⟨p, e⟩ member
    rw [mem_picks]
    rcases mem_readsOf.mp member with ⟨u, place, inside, rfl⟩ | ⟨unused, rfl, rfl⟩
    · exact ⟨Nat.lt_of_lt_of_le (List.getElem?_eq_some_iff.mp place).1 fits,
        List.count_pos_iff.mpr inside, (each u (List.mem_of_getElem? place)).2.2 v⟩
    · have spare := room v
      rw [if_pos ⟨List.mem_range.mp hv, unused⟩] at spare
      omega
  · obtain ⟨p, hp, rfl⟩ := List.getElem_of_mem hu
    refine ⟨_, List.mem_map.mpr ⟨p, List.mem_range.mpr (by omega), rfl⟩,
      List.perm_iff_count.mpr fun v => ?_⟩
    rw [count_monomial]
    split
    next small => simpa [small] using exponent_readsOf k v hp
    next large => exact (List.count_eq_zero.mpr fun h => large ((each _ hu).2.1 v h)).symm

end Places

open Places in
/-- Theorem 1's count, repaired: there are at most (dkn)^kn structures, each with at most kn
monomials, read-k and of degree at most d on n variables, such that the non-constant monomials of
any neuron in the class all lie in one of them, up to the order of their factors. -/
theorem structure_count (n k d : Nat) (hd : 1 ≤ d) :
    ∃ family : List (List Monomial), family.length ≤ (d * k * n) ^ (k * n)
      ∧ (∀ s ∈ family, s.length ≤ k * n ∧ (∀ v, s.countP (v ∈ ·) ≤ k)
        ∧ ∀ u ∈ s, ∀ v ∈ u, v < n ∧ u.count v ≤ d)
      ∧ ∀ (K : Type) (f : Neuron K), Class.Has { inputs := n, reads := some k, degree := d } f →
        ∃ s ∈ family, ∀ term ∈ f, term.2 ≠ [] → ∃ u ∈ s, u.Perm term.2 := by
  refine ⟨(words (words (picks (k * n) d) k) n).map (fill n (k * n)), ?_, ?_, fun K f has => ?_⟩
  · have : (picks (k * n) d).length = d * k * n := by
      simp [picks, List.map_const']; grind
    rw [List.length_map, length_words, length_words, this, Nat.pow_mul]
    exact Nat.le_refl _
  · refine List.forall_mem_map.mpr fun table ht => ?_
    have row : ∀ v, (table.getD v []).length ≤ k ∧ ∀ a ∈ table.getD v [], a ∈ picks (k * n) d := by
      intro v
      rw [List.getD_eq_getElem?_getD]
      cases h : table[v]? with
      | none => simp
      | some reads =>
        exact (mem_words.mp ((mem_words.mp ht).2 _ (List.mem_of_getElem? h))).imp_left Nat.le_of_eq
    refine ⟨by simp [fill], fun v => Nat.le_trans (reads_fill _ _ _ v) (row v).1,
      List.forall_mem_map.mpr fun p _ v hv => ?_⟩
    have positive := List.count_pos_iff.mpr hv
    have : exponent (table.getD v []) p ≤ d := by
      rcases exponent_cases (table.getD v []) p with member | ⟨zero, -⟩
      · exact (mem_picks.mp ((row v).2 _ member)).2.2
      · omega
    rw [count_monomial] at positive ⊢
    split at positive <;> split <;> omega
  · obtain ⟨table, ht, covers⟩ := exists_table (n := n) (k := k) hd
      (s := (f.filter (·.2 ≠ [])).map (·.2))
      (List.forall_mem_map.mpr fun term h =>
        have ⟨member, keep⟩ := List.mem_filter.mp h
        ⟨of_decide_eq_true keep, has.inputs term member, has.degree term member⟩)
      fun v => by
        rw [List.countP_map]
        exact Nat.le_trans List.filter_sublist.countP_le (has.reads k rfl v)
    exact ⟨_, List.mem_map_of_mem ht, fun term member keep =>
      covers _ (List.mem_map_of_mem (List.mem_filter.mpr ⟨member, decide_eq_true keep⟩))⟩

end Shatterproof
