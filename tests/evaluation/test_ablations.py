from dmhr.evaluation.ablations.corpora import readings_in


def test_every_lemma_is_spelled_as_the_treebank_spells_it(tmp_path):
    rows = [("pravna", "pravni", "Agpfsn"), ("pravne", "pravni", "Agpfsg")]
    rows += [("pravne", "pravnuti", "Vmr3s")]
    (tmp_path / "lexicon").write_text("".join("\t".join(row) + "\n" for row in rows))
    (tmp_path / "treebank").write_text("1\tpravna\tpravan\tA\tAgpfsn\t_\t0\tAtr\t_\t_\n")
    readings = readings_in(tmp_path / "lexicon", tmp_path / "treebank")
    assert readings == {"pravna": ["pravan_A"], "pravne": ["pravan_A", "pravnuti_V"]}
