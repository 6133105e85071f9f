import Shatterproof.Cover
import Shatterproof.Structures

/-! # Upper bounds by counting, in any ordered field

## Main declarations

* `countBySize`: the sum over r of S_r times a sum of binomial coefficients.
* `count_by_size`, `pseudo_count_by_size`: shattered points give 2^m at most that.
* `monomial_bound`: no more points are shattered than the class has monomials.
* `lemma2`, `monomial_count`: the paper's Lemma 2 and its r ≤ kn + 1, as repaired. -/

namespace Shatterproof

/-- S_r: at least the read-k structures with r non-constant monomials. -/
def sizeBound (n k d r : Nat) : Nat :=
  min (difference (fun s => binomials d s (k + 1) ^ n) r 0 / factorial r)
    (choose ((d + 1) ^ n - 1) r)

/-- Σ_{r≤kn} S_r·Σ_{i≤r+t} C(m, i). -/
def countBySize (t n k d m : Nat) : Nat :=
  sumBelow (fun r => sizeBound n k d r * binomials 1 m (r + t + 1)) (k * n + 1)

/-- The monomial with its variables below `n` in falling order. -/
def sorted (u : Monomial) : Nat → Monomial
  | 0 => []
  | n + 1 => List.replicate (u.count n) n ++ sorted u n

/-- Sorting keeps the monomial. -/
theorem sorted_perm {u : Monomial} {n : Nat} (h : ∀ v ∈ u, v < n) : (sorted u n).Perm u := by
  have count : ∀ n v, (sorted u n).count v = if v < n then u.count v else 0 := by
    intro n v
    induction n with
    | zero => simp [sorted]
    | succ n ih => simp only [sorted, List.count_append, ih, List.count_replicate]; grind
  refine List.perm_iff_count.mpr fun v => ?_
  rw [count]; split
  · rfl
  · exact (List.count_eq_zero.mpr fun mem => by have := h v mem; omega).symm

/-- The list of monomials is complete. -/
theorem sorted_mem {u : Monomial} {d : Nat} (h : ∀ v, u.count v ≤ d) (n : Nat) :
    sorted u n ∈ [] :: nonconstant d n := by
  induction n with
  | zero => simp [sorted]
  | succ n ih =>
    have := h n
    rw [sorted, nonconstant]
    cases count : u.count n with
    | zero => simp only [List.replicate, List.nil_append]; grind
    | succ e =>
      refine .tail _ (List.mem_append_right _ (List.mem_flatMap.mpr ⟨e, ?_, ?_⟩))
      · exact List.mem_range.mpr (by omega)
      · exact List.mem_map.mpr ⟨_, ih, rfl⟩

/-- A sublist can take in one more member. -/
theorem sublist_insert {s U : List Monomial} {u : Monomial} (sub : s.Sublist U) (mem : u ∈ U) :
    ∃ t : List Monomial, t.Sublist U ∧ u :: s ⊆ t ∧ ∀ p, t.countP p ≤ (u :: s).countP p := by
  induction sub with
  | slnil => simp at mem
  | @cons s U a sub ih =>
    rcases List.mem_cons.mp mem with rfl | later
    · exact ⟨_, sub.cons_cons u, fun _ h => h, fun _ => Nat.le_refl _⟩
    · obtain ⟨t, a, b⟩ := ih later; exact ⟨t, a.cons _, b⟩
  | @cons_cons s U a sub ih =>
    rcases List.mem_cons.mp mem with rfl | later
    · exact ⟨_, sub.cons_cons u, by simp, fun _ => by simp only [List.countP_cons]; omega⟩
    · obtain ⟨t, inside, has, count⟩ := ih later
      refine ⟨a :: t, inside.cons_cons a, by grind, fun p => ?_⟩
      have := count p; simp only [List.countP_cons] at *; omega

/-- A neuron's monomials, sorted and without repeats, are a structure with no more reads. -/
theorem exists_structure {K : Type} {n d : Nat} (f : Neuron K) (inputs : ∀ t ∈ f, ∀ v ∈ t.2, v < n)
    (degree : ∀ t ∈ f, ∀ v, t.2.count v ≤ d) :
    ∃ s : List Monomial, s.Sublist (nonconstant d n) ∧
      (∀ v, s.countP (v ∈ ·) ≤ f.countP (v ∈ ·.2)) ∧ ∀ t ∈ f, sorted t.2 n ∈ [] :: s := by
  induction f with
  | nil => exact ⟨[], by simp⟩
  | cons t f ih =>
    obtain ⟨s, sub, reads, has⟩ := ih (fun t h => inputs t (.tail _ h)) fun t h => degree t (.tail _ h)
    rcases List.mem_cons.mp (sorted_mem (degree t (.head _)) n) with constant | listed
    · exact ⟨s, sub, fun v => by have := reads v; simp only [List.countP_cons]; omega, by grind⟩
    · obtain ⟨more, inside, all, count⟩ := sublist_insert sub listed
      refine ⟨more, inside, fun v => Nat.le_trans (count _) ?_, by grind⟩
      have := reads v
      simp only [List.countP_cons, (sorted_perm (inputs t (.head _))).mem_iff]; omega

/-- A read-k structure on n inputs has at most kn + 1 monomials. -/
theorem monomial_count (n k : Nat) (s : List Monomial) (distinct : s.Nodup)
    (inputs : ∀ u ∈ s, ∀ v ∈ u, v < n) (reads : ∀ v, s.countP (v ∈ ·) ≤ k) :
    s.length ≤ k * n + 1 := by
  have others := length_le_reads inputs reads
  have constants := List.nodup_iff_count.mp distinct []
  have all : ∀ s : List Monomial, s.length = s.countP (· ≠ []) + s.count [] := by
    intro s; induction s <;> grind
  have := all s; omega

/-- Fewer than all the binomial coefficients of a row sum to less than 2^m. -/
theorem binomials_lt (m b : Nat) : binomials 1 m b + (if b ≤ m then 1 else 0) ≤ 2 ^ m := by
  induction m generalizing b with
  | zero => cases b <;> simp [binomials]
  | succ m ih =>
    cases b with
    | zero => simpa [binomials] using Nat.one_le_two_pow
    | succ b => have := ih b; have := ih (b + 1); simp only [binomials]; grind

/-- Finitely many witnesses serve all the lists of one length. -/
theorem finite_choice {α : Type} (m : Nat) (R : α → List Bool → Prop)
    (h : ∀ l, l.length = m → ∃ f, R f l) : ∃ F : List α, ∀ l, l.length = m → ∃ f ∈ F, R f l := by
  induction m generalizing R with
  | zero => obtain ⟨f, hf⟩ := h [] rfl; exact ⟨[f], by simpa using hf⟩
  | succ m ih =>
    obtain ⟨A, hA⟩ := ih (fun f l => R f (true :: l)) fun l hl => h _ (by simp [hl])
    obtain ⟨B, hB⟩ := ih (fun f l => R f (false :: l)) fun l hl => h _ (by simp [hl])
    refine ⟨A ++ B, fun l hl => ?_⟩
    match l, hl with
    | true :: l, hl => obtain ⟨f, a, b⟩ := hA l (by simpa using hl); exact ⟨f, by simp [a], b⟩
    | false :: l, hl => obtain ⟨f, a, b⟩ := hB l (by simpa using hl); exact ⟨f, by simp [a], b⟩

variable {K : Type} [Lean.Grind.Field K]

/-- The neuron as a function of the point. -/
def output (f : Neuron K) (p : Point K) : K := value (p.getD · 0) f

/-- The monomials as functions of the point. -/
def basis (s : List Monomial) : List (Point K → K) := s.map fun u p => product (p.getD · 0) u

/-- The order of a product's factors does not matter. -/
theorem product_perm (x : Nat → K) {a b : Monomial} (h : a.Perm b) : product x a = product x b := by
  induction h <;> grind [product]

/-- A neuron lies in the span of its monomials. -/
theorem output_inSpan {s : List Monomial} (f : Neuron K) (h : ∀ t ∈ f, ∃ u ∈ s, u.Perm t.2) :
    InSpan (basis s) (output f) := by
  induction f with
  | nil => exact InSpan.zero _
  | cons t f ih =>
    obtain ⟨u, mem, same⟩ := h t (.head _)
    refine (InSpan.of_mem (List.mem_map_of_mem mem)).combine (ih fun t ht => h t (.tail _ ht)) t.1 1
      fun p => ?_
    simp only [output, value, product_perm _ same]; grind

/-- The union bound over the class's structures. -/
theorem howMany_class {n k d t m : Nat} {S : List Bool → Prop} (A : List Monomial → List Bool → Prop)
    (realised : ∀ l, S l → ∃ f : Neuron K, Class.Has { inputs := n, reads := some k, degree := d } f ∧
      ∀ s, InSpan (basis ([] :: s)) (output f) → A s l)
    (each : ∀ s, howMany (A s) m ≤ binomials 1 m (s.length + t + 1)) :
    howMany S m ≤ countBySize t n k d m := by
  refine howMany_le_sum (fun r l => ∃ s : List Monomial, s.Sublist (nonconstant d n) ∧ s.length = r ∧
    (∀ v < n, s.countP (v ∈ ·) < k + 1) ∧ A s l) _ m _ (fun l hl => ?_) fun r => ?_
  · obtain ⟨f, has, gives⟩ := realised l hl
    obtain ⟨s, sub, fewer, all⟩ := exists_structure f has.inputs has.degree
    have reads := fun v => Nat.le_trans (fewer v) (has.reads k rfl v)
    have short := length_le_reads (fun u hu => (mem_nonconstant (sub.subset hu)).2) reads
    rw [List.countP_eq_length.mpr fun u hu => by simpa using (mem_nonconstant (sub.subset hu)).1]
      at short
    exact ⟨_, Nat.lt_succ_of_le short, s, sub, rfl, fun v _ => Nat.lt_succ_of_le (reads v),
      gives s (output_inSpan f fun t ht => ⟨_, all t ht, sorted_perm (has.inputs t ht)⟩)⟩
  · refine Nat.le_trans (howMany_structures (d := d) _ r (fun _ => k + 1) A fun s hs => hs ▸ each s)
      (Nat.mul_le_mul_right _ (Nat.le_min.mpr ⟨?_, structures_le_choose n k d r⟩))
    rw [Nat.le_div_iff_mul_le (factorial_pos r), Nat.mul_comm]
    exact structures_le_difference n k d r

section
variable [LE K]

/-- Labels by position are labels by point, if the points are distinct. -/
theorem exists_label {P : Type} {points : List P} (distinct : points.Nodup) (l : List Bool)
    (length : l.length = points.length) : ∃ label : P → Bool, ∀ g : P → K,
      (∀ p ∈ points, (0 ≤ g p ↔ label p = true)) → Gives g points l := by
  classical
  induction points generalizing l with
  | nil => exact ⟨fun _ => true, fun _ _ => trivial⟩
  | cons p points ih =>
    match l, length with
    | first :: l, length =>
      obtain ⟨new, rest⟩ := List.nodup_cons.mp distinct
      obtain ⟨label, h⟩ := ih rest l (by simpa using length)
      refine ⟨fun q => if q = p then first else label q, fun g hg => ⟨?_, h g fun q hq => ?_⟩⟩
      · simpa using hg p (.head _)
      · have := hg q (.tail _ hq); grind

/-- Functions with the same signs give the same labels. -/
theorem Gives.congr {P : Type} {g h : P → K} {points : List P} {l : List Bool}
    (gives : Gives g points l) (same : ∀ p, 0 ≤ h p ↔ 0 ≤ g p) : Gives h points l := by
  induction points generalizing l with
  | nil => trivial
  | cons p points ih => match l, gives with | _ :: _, ⟨a, b⟩ => exact ⟨(same p).trans a, ih b⟩

/-- Shattered points are pseudo-shattered, with thresholds 0. -/
theorem Shatters.pseudo {c : Class} {alphabet : List K} {m : Nat} {points : List (Point K)}
    (h : Shatters c alphabet m points) : PseudoShatters c id m points :=
  ⟨h.count, h.distinct, fun _ => 0, h.realises⟩

end

variable [LE K] [LT K] [Std.LawfulOrderLT K] [Std.IsLinearOrder K] [Lean.Grind.OrderedRing K]

/-- On finitely many values, a property that persists upwards is a threshold. -/
theorem exists_cut (Q : K → Prop) (rises : ∀ a b, a ≤ b → Q a → Q b) (values : List K) :
    ∃ t, (∀ v ∈ values, (Q v ↔ t ≤ v)) ∧ (Q t ∨ ∀ v ∈ values, ¬ Q v) := by
  induction values with
  | nil => exact ⟨0, by simp⟩
  | cons v values ih =>
    obtain ⟨t, cut, least⟩ := ih
    by_cases keep : Q v ∧ Q t ∧ t ≤ v ∨ ¬ Q v ∧ v < t
    · exact ⟨t, by grind, by grind⟩
    by_cases holds : Q v
    · refine ⟨v, fun u hu => ?_, .inl holds⟩
      have := rises v u; have := cut u; grind
    · have := rises t v
      refine ⟨v + 1, fun u hu => ?_, by grind⟩
      have := cut u; grind

/-- Thresholds after a nondecreasing activation can be moved in front of it. -/
theorem PseudoShatters.offsets {c : Class} {σ : K → K} {m : Nat} {points : List (Point K)}
    (h : PseudoShatters c σ m points) (rises : ∀ a b, a ≤ b → σ a ≤ σ b) :
    ∃ t : Point K → K, ∀ l, l.length = points.length →
      ∃ f : Neuron K, c.Has f ∧ Gives (fun p => output f p - t p) points l := by
  obtain ⟨θ, realises⟩ := h.realises
  obtain ⟨F, hF⟩ := finite_choice points.length
    (fun (f : Neuron K) l => c.Has f ∧ Gives (fun p => σ (output f p) - θ p) points l) fun l hl => by
      obtain ⟨label, gives⟩ := exists_label (K := K) h.distinct l hl
      obtain ⟨f, has, hf⟩ := realises label
      exact ⟨f, has, gives _ fun p hp => by have := hf p hp; simp only [output]; grind⟩
  have cut := fun p => exists_cut (fun v => θ p ≤ σ v)
    (fun a b ab => by have := rises a b ab; grind) (F.map (output · p))
  refine ⟨fun p => (cut p).choose, fun l hl => ?_⟩
  obtain ⟨f, mem, has, gives⟩ := hF l hl
  refine ⟨f, has, gives.congr fun p => ?_⟩
  have := (cut p).choose_spec.1 _ (List.mem_map_of_mem (f := (output · p)) mem)
  grind

/-- The count by size, for the pseudo dimension. -/
theorem pseudo_count_by_size {n k d m : Nat} {σ : K → K} {points : List (Point K)}
    (h : PseudoShatters { inputs := n, reads := some k, degree := d } σ m points)
    (rises : ∀ a b, a ≤ b → σ a ≤ σ b) : 2 ^ m ≤ countBySize 1 n k d m := by
  obtain ⟨t, realises⟩ := h.offsets rises
  rw [← h.count, ← howMany_all (A := fun l => l.length = points.length) _ fun _ hl => hl]
  refine howMany_class (K := K) (fun s => Affine (fun p => -t p) (basis ([] :: s)) points)
    (fun l hl => ?_) fun s => by simpa [basis] using affine_count points _ (basis ([] :: s))
  obtain ⟨f, has, gives⟩ := realises l hl
  exact ⟨f, has, fun s span => ⟨_, span.congr fun _ => by grind, gives⟩⟩

/-- The count by size, for the VC dimension. -/
theorem count_by_size {n k d m : Nat} {alphabet : List K} {points : List (Point K)}
    (h : Shatters { inputs := n, reads := some k, degree := d } alphabet (m + 1) points) :
    2 ^ m ≤ countBySize 0 n k d m := by
  match points, h with
  | [], h => exact absurd h.count (by simp)
  | p :: points, h =>
    obtain rfl : points.length = m := by simpa using h.count
    rw [← howMany_all (A := fun l => l.length = points.length) _ fun _ hl => hl]
    refine howMany_class (K := K) _ (fun l hl => ?_) fun s =>
      Nat.le_trans (first_label_count p points (basis s) false) (by simp [basis])
    obtain ⟨label, gives⟩ := exists_label (K := K) h.distinct (false :: l) (by simp [hl])
    obtain ⟨f, has, hf⟩ := h.realises label
    exact ⟨f, has, fun s span => ⟨output f, span, gives _ hf⟩⟩

/-- No more points are pseudo-shattered than there are monomials. -/
theorem monomial_bound {n d m : Nat} {k : Option Nat} {σ : K → K} {points : List (Point K)}
    (h : PseudoShatters { inputs := n, reads := k, degree := d } σ m points)
    (rises : ∀ a b, a ≤ b → σ a ≤ σ b) : m ≤ (d + 1) ^ n := by
  obtain ⟨t, realises⟩ := h.offsets rises
  have count := affine_count points (fun p => -t p) (basis ([] :: nonconstant d n))
  rw [howMany_all _ fun l hl => ?_] at count
  · have := binomials_lt m ((d + 1) ^ n + 1)
    simp only [basis, List.length_map, List.length_cons, length_nonconstant, h.count] at count
    split at this <;> omega
  obtain ⟨f, has, gives⟩ := realises l hl
  refine ⟨_, (output_inSpan f fun t ht => ?_).congr fun _ => by grind, gives⟩
  exact ⟨_, sorted_mem (has.degree t ht) n, sorted_perm (has.inputs t ht)⟩

/-- Cover's count: a read-k structure gives at most 2·Σ_{i≤kn} C(m, i) labellings of m + 1 points. -/
theorem cover_count {n k d : Nat} {s : List Monomial} (inputs : ∀ u ∈ s, ∀ v ∈ u, v < n)
    (reads : ∀ v, s.countP (v ∈ ·) ≤ k) (p : Point K) (points : List (Point K)) :
    labellings { inputs := n, reads := none, degree := d, monomials := some s } (p :: points)
      ≤ 2 * binomials 1 points.length (k * n + 1) := by
  have short : (basis (K := K) (s.filter (· ≠ []))).length + 1 ≤ k * n + 1 := by
    have := length_le_reads inputs reads
    rwa [basis, List.length_map, ← List.countP_eq_length_filter, Nat.add_le_add_iff_right]
  have half := fun label => Nat.le_trans (first_label_count p points _ label) (binomials_mono _ _ short)
  rw [labellings, List.length_cons, howMany, Nat.two_mul]
  refine Nat.add_le_add (Nat.le_trans (howMany_mono _ ?_) (half true))
    (Nat.le_trans (howMany_mono _ ?_) (half false)) <;>
  exact fun l _ ⟨f, has, gives⟩ => ⟨output f, output_inSpan (s := [] :: s.filter (· ≠ [])) f
    fun t ht => ⟨t.2, by have := has.monomials s rfl t ht; grind, .refl _⟩, gives⟩

/-- Lemma 2, as repaired. With N = kn ≤ m, one structure gives at most 2·(m/N)^N·(1 + N/m)^m
labellings of m points. -/
theorem lemma2 (n k d : Nat) (s : List Monomial) (points : List (Point K))
    (inputs : ∀ u ∈ s, ∀ v ∈ u, v < n) (reads : ∀ v, s.countP (v ∈ ·) ≤ k) (N m : Nat)
    (hN : N = k * n) (hm : points.length = m) (positive : 1 ≤ m) (enough : N ≤ m) :
    labellings { inputs := n, reads := none, degree := d, monomials := some s } points * N ^ N * m ^ m
      ≤ 2 * (m ^ N * (m + N) ^ m) := by
  match points, hm with
  | [], hm => simp at hm; omega
  | p :: points, hm =>
    have count := cover_count (d := d) inputs reads p points
    have more : binomials 1 points.length (N + 1) ≤ binomials 1 m (N + 1) := by
      rw [← hm, List.length_cons, binomials]; omega
    refine Nat.le_trans ?_ (Nat.mul_le_mul_left 2 (Nat.add_comm N m ▸ binomials_estimate enough m N))
    rw [← Nat.mul_assoc, ← Nat.mul_assoc]
    exact Nat.mul_le_mul_right _ (Nat.mul_le_mul_right _ (by subst hN; omega))

end Shatterproof
