"""Each sentence has a tree in both schemes, and must give the same tuples from both."""

import pytest

from dmhr.tensor.links.count import tuples_of_file

# A token is "lemma MSD, its SETimes.HR head and label, its UD head and label".
CASES = {
    "Stari vrtlar danas sadi ružu u vrtu": (
        """star Agpmsn 2 Atr 2 amod | vrtlar Ncmsn 4 Sb 4 nsubj | danas Rgp 4 Adv 4 advmod
        | saditi Vmr3s 0 Pred 0 root | ruža Ncfsa 4 Obj 4 obj | u Sl 4 Prep 7 case
        | vrt Ncmsl 6 Adv 4 obl""",
        """vrtlar_N Atr star_A, saditi_V Sb_tr vrtlar_N, saditi_V Adv danas_R, saditi_V Obj ruža_N,
        saditi_V u vrt_N, vrtlar_N Verb ruža_N, vrtlar_N saditi ruža_N""",
    ),
    "Nebo je vedro": (
        "nebo Ncnsn 2 Sb 3 nsubj | biti Var3s 0 Pred 3 cop | vedar Agpnsn 2 Pnom 0 root",
        "biti_V Sb_intr nebo_N, biti_V Pnom vedar_A",
    ),
    "Mora učiti": (
        "morati Vmr3s 0 Pred 0 root | učiti Vmn 1 Atv 1 xcomp",
        "morati_V Atv učiti_V",
    ),
    "Misli da pada": (
        "misliti Vmr3s 0 Pred 0 root | da Cs 1 Sub 3 mark | padati Vmr3s 2 Pred 1 ccomp",
        "misliti_V Pred padati_V",
    ),
    "Klupa sa stolom": (
        "klupa Ncfsn 0 Elp 0 root | sa Si 1 Prep 3 case | stol Ncmsi 2 Atr 1 nmod",
        "klupa_N s stol_N",
    ),
    "Lopov se skriva": (
        "lopov Ncmsn 3 Sb 3 nsubj | sebe Px--sa 3 Obj 3 expl | skrivati Vmr3s 0 Pred 0 root",
        "skrivati_V Sb_intr lopov_N",
    ),
    "Lopov ga skriva": (
        "lopov Ncmsn 3 Sb 3 nsubj | on Pp3msa 3 Obj 3 obj | skrivati Vmr3s 0 Pred 0 root",
        "skrivati_V Sb_tr lopov_N",
    ),
    "Dijete hoće sladoled": (
        "dijete Ncnsn 2 Sb 2 nsubj | htjeti Vmr3s 0 Pred 0 root | sladoled Ncmsan 2 Obj 2 obj",
        "htjeti_V Sb_tr dijete_N, htjeti_V Obj sladoled_N",
    ),
    "Baka i djed peku kruh i pitu": (
        """baka Ncfsn 2 Sb 4 nsubj | i Cc 4 Co 3 cc | djed Ncmsn 2 Sb 1 conj
        | peći Vmr3p 0 Pred 0 root | kruh Ncmsan 6 Obj 4 obj | i Cc 4 Co 7 cc
        | pita Ncfsa 6 Obj 5 conj""",
        """peći_V Sb_tr baka_N, peći_V Sb_tr djed_N, peći_V Obj kruh_N, peći_V Obj pita_N,
        baka_N Verb kruh_N, baka_N Verb pita_N, djed_N Verb kruh_N, djed_N Verb pita_N,
        baka_N peći kruh_N, baka_N peći pita_N, djed_N peći kruh_N, djed_N peći pita_N""",
    ),
    "Šeće po šumi i polju": (
        """šetati Vmr3s 0 Pred 0 root | po Sl 1 Prep 3 case | šuma Ncfsl 4 Adv 1 obl
        | i Cc 2 Co 5 cc | polje Ncnsl 4 Adv 3 conj""",
        "šetati_V po šuma_N, šetati_V po polje_N",
    ),
    "Šeće po šumi i uz rijeku": (
        """šetati Vmr3s 0 Pred 0 root | po Sl 4 Prep 3 case | šuma Ncfsl 2 Adv 1 obl
        | i Cc 1 Co 6 cc | uz Sa 4 Prep 6 case | rijeka Ncfsa 5 Adv 3 conj""",
        "šetati_V po šuma_N, šetati_V uz rijeka_N",
    ),
    "Most je srušen u ratu": (
        """most Ncmsn 3 Sb 3 nsubj:pass | biti Var3s 3 Aux 3 aux:pass
        | srušiti Appmsn 0 Pred 0 root | u Sl 3 Prep 5 case | rat Ncmsl 4 Adv 3 obl""",
        "srušiti_V Sb_intr most_N, srušiti_V u rat_N",
    ),
    "Most srušen jučer": (
        "most Ncmsn 0 Elp 0 root | srušiti Appmsn 1 Atv 1 acl | jučer Rgp 2 Adv 2 advmod",
        "most_N Atv srušiti_V, srušiti_V Adv jučer_R",
    ),
    "Broji pet ovaca": (
        "brojiti Vmr3s 0 Pred 0 root | pet Mlc 3 Atr 3 nummod:gov | ovca Ncfpg 1 Obj 1 obj",
        "brojiti_V Obj ovca_N",
    ),
    "Dolazi s pet ovaca, the numeral on top": (
        """dolaziti Vmr3s 0 Pred 0 root | s Si 1 Prep 3 case | pet Mlc 2 Adv 1 obl
        | ovca Ncfpg 3 Atr 3 nmod""",
        "dolaziti_V s ovca_N",
    ),
    "Soba u kojoj spava": (
        """soba Ncfsn 0 Elp 0 root | u Sl 1 Prep 3 case | koji Pi-fsl 2 Sub 4 obl
        | spavati Vmr3s 3 Pred 1 acl""",
        "soba_N Pred spavati_V",
    ),
    "Knjiga koju đak čita": (
        """knjiga Ncfsn 0 Elp 0 root | koji Pi-fsa 1 Sub 4 obj | đak Ncmsn 4 Sb 4 nsubj
        | čitati Vmr3s 2 Pred 1 acl""",
        "knjiga_N Pred čitati_V, čitati_V Sb_tr đak_N",
    ),
    "Zna da je ključ u bravi": (
        """znati Vmr3s 0 Pred 0 root | da Cs 1 Sub 6 mark | biti Var3s 2 Pred 6 cop
        | ključ Ncmsn 3 Sb 6 nsubj | u Sl 3 Prep 6 case | brava Ncfsl 5 Pnom 1 ccomp""",
        "znati_V Pred biti_V, biti_V Sb_intr ključ_N, biti_V u brava_N",
    ),
    "Juha je vrlo vruća i slana": (
        """juha Ncfsn 2 Sb 4 nsubj | biti Var3s 0 Pred 4 cop | vrlo Rgp 4 Adv 4 advmod
        | vruć Agpfsn 5 Pnom 0 root | i Cc 2 Co 6 cc | slan Agpfsn 5 Pnom 4 conj""",
        "biti_V Sb_intr juha_N, vruć_A Adv vrlo_R, biti_V Pnom vruć_A, biti_V Pnom slan_A",
    ),
    "Sniježi, viknu Pero Perić": (
        """sniježiti Vmr3s 3 Pred 0 root | , Z 3 Punc 3 punct | viknuti Vma3s 0 Pred 1 parataxis
        | Pero Npmsn 5 Ap 3 nsubj | Perić Npmsn 3 Sb 4 flat""",
        "viknuti_V Pred sniježiti_V, viknuti_V Sb_intr perić_N",
    ),
    "Luta diljem otoka": (
        "lutati Vmr3s 0 Pred 0 root | diljem Rgp 1 Prep 3 case | otok Ncmsg 2 Adv 1 obl",
        "lutati_V Prep diljem_R, lutati_V diljem otok_N",
    ),
}


def tuples(tmp_path, tree, scheme):
    lines = []
    for number, token in enumerate(tree.split("|"), 1):
        lemma, tag, *arcs = token.split()
        head, label = arcs[:2] if scheme == "setimes" else arcs[2:]
        lines.append(f"{number}\t{lemma}m\t{lemma}\t_\t{tag}\t_\t{head}\t{label}\t_\t_\n")
    path = tmp_path / "tree.conllu"
    path.write_text("".join(lines), "utf-8")
    frame, summary = tuples_of_file(path)
    assert summary.scheme == scheme
    return {(head, link, word): count for head, link, word, count in frame.to_numpy()}


def expected(text):
    return {tuple(entry.split()): 1 for entry in text.split(",")}


@pytest.mark.parametrize("scheme", ["setimes", "ud"])
@pytest.mark.parametrize("sentence", CASES)
def test_both_schemes_give_the_tuples(tmp_path, sentence, scheme):
    tree, wanted = CASES[sentence]
    assert tuples(tmp_path, tree, scheme) == expected(wanted)


def test_a_subject_on_the_conjunction_belongs_to_both_verbs(tmp_path):
    tree = "pas Ncmsn 3 Sb | lajati Vmr3s 3 Pred | i Cc 0 Co | gristi Vmr3s 3 Pred | kost N 4 Obj"
    assert tuples(tmp_path, tree, "setimes") == expected(
        """lajati_V Sb_intr pas_N, gristi_V Sb_tr pas_N, gristi_V Obj kost_N, pas_N Verb kost_N,
        pas_N gristi kost_N"""
    )


def test_a_word_misattached_to_the_auxiliary_goes_to_the_verb(tmp_path):
    tree = "pas Ncmsn 2 Sb | biti Var3s 3 Aux | lajati Vmp-sm 0 Pred"
    assert tuples(tmp_path, tree, "setimes") == expected("lajati_V Sb_intr pas_N")


def test_a_title_keeps_its_link_in_ud(tmp_path):
    tree = "kapetan Ncmsn - - 3 nsubj | Perić Npmsn - - 1 flat | spavati Vmr3s - - 0 root"
    assert tuples(tmp_path, tree, "ud") == expected(
        "spavati_V Sb_intr kapetan_N, spavati_V Sb_intr perić_N"
    )
