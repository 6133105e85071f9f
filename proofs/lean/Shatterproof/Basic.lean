import Shatterproof.Definitions

/-! # Shared lemmas

Lemmas that the constructions and the checker share.

## Main declarations

* `product_append`: the value of a product of two monomials.
* `shatters_of_indexed`: to shatter, it is enough to realise labels given by position. -/

namespace Shatterproof

/-- The value of a product of monomials is the product of their values. -/
theorem product_append (x : Nat → Rat) (a b : Monomial) :
    product x (a ++ b) = product x a * product x b := by
  induction a with
  | nil => simp [product]
  | cons v a ih => simp only [List.cons_append, product, ih]; grind

/-- Labels may go by position. Points that get every labelling are then distinct. -/
theorem shatters_of_indexed {c : Class} {alphabet : List Rat} {size : Nat} {points : List Point}
    (count : points.length = size)
    (inputs : ∀ p ∈ points, p.length = c.inputs ∧ ∀ x ∈ p, x ∈ alphabet)
    (realises : ∀ s : Nat → Bool, ∃ f, c.Has f ∧
      ∀ i (h : i < points.length), (Fires f points[i] ↔ s i = true)) :
    Shatters c alphabet size points := by
  refine ⟨count, ?_, inputs, fun label => ?_⟩
  · refine List.pairwise_iff_getElem.mpr fun i j hi hj hij same => ?_
    obtain ⟨f, -, hf⟩ := realises (· == i)
    have first := hf i hi
    have second := hf j hj
    rw [same] at first
    grind
  · obtain ⟨f, has, hf⟩ := realises fun i => label (points.getD i [])
    refine ⟨f, has, fun p hp => ?_⟩
    obtain ⟨i, hi, rfl⟩ := List.getElem_of_mem hp
    simpa [hi] using hf i hi

end Shatterproof
