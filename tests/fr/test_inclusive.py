import pytest
from marks import marked, unmarked

ENDINGS = """
étudiant·e·s étudiant·es étudiant•e•s étudiant⋅e étudiant‧e‧s étudiant∙es étudiant.es
étudiant.e.s étudiant-e-s étudiant-es étudiant/e/s étudiant/es étudiant(e) étudiant(e)s
étudiant(es) étudiant(e)(s) étudiant[e]s étudiantEs étudiantE étudiantES étudiant*e*s
étudiant·e·x·s étudiants(es) ÉTUDIANT·E·S ÉTUDIANT.E.S ÉTUDIANT(E)S Étudiant-e directeur/trice
directeur/-trice directeur(trice) directeur·rice·s directeurs·trices directeur-rice
directeur(-trice) directrice·teur auteurICE auteur·e auteur(ice) lecteurices chercheur·euse·s
chercheur·ses infirmier·ère infirmier·es infirmièr(e)s infirmier.ière.s technicien·ne·s chef·fe
sportif-ve professionnel(le)s aides-soignant·e·s sapeur·euse·s-pompier·ère·s inscrit·es
sociaux·ales tou·te·s tous·tes chacun·e ceux·elles zorglubeur·euse
ami·x·s étudiant–e–s étudiant°es étudiant'e's
""".split()


@pytest.mark.parametrize("word", [*ENDINGS, "étudiant (e)", "directeur / trice"])
def test_an_ending_is_one_marker_and_no_generic(fr, word):
    doc = fr(f"Voici la liste pour {word} de la ville.")
    assert [(span.text, span.label_) for span in doc.spans["mg_inclusive"]] == [(word, "ending")]
    assert not doc.spans["mg"]


@pytest.mark.parametrize(
    "label, text",
    [
        ("greeting", "[[Mesdames et Messieurs]], bonsoir."),
        ("greeting", "[[Madame, Monsieur]], veuillez patienter."),
        ("greeting", "Bonjour à [[toutes et à tous]]."),
        ("greeting", "Merci à [[tous et toutes]]."),
        ("pair", "Les [[étudiantes et les étudiants]] sont inscrits."),
        ("pair", "Les [[étudiants et étudiantes]] sont inscrits."),
        ("pair", "Écrivez [[au directeur ou à la directrice]]."),
        ("pair", "Il manque d'[[infirmières et d'infirmiers]]."),
        ("pair", "[[Aucune visiteuse ni aucun visiteur]] n'entre."),
        ("pair", "Les [[futures retraitées et les futurs retraités]] votent."),
        ("pair", "On cherche une [[cheffe de projet ou un chef]] de projet."),
        ("pair", "On cherche [[une ou un]] chef de projet."),
        ("pair", "On cherche [[un ou une]] comptable."),
        ("pair", "On cherche [[un/une]] comptable."),
        ("pair", "Voyez [[le/la]] responsable."),
        ("pair", "Écrivez [[au ou à la]] responsable."),
        ("pair", "Écrivez à [[la·au]] responsable."),
        ("pair", "[[Certaines et certains]] fonctionnaires attendent."),
        ("pair", "[[Chères et chers]] collègues, bonjour."),
        ("pair", "Poste : [[vendeur/vendeuse]] en boutique."),
        ("pair", "Poste : [[vendeur (vendeuse]]) en boutique."),
        ("pair", "Les [[acteurs-actrices]] saluent."),
        ("pair", "[[Françaises, Français]], bonsoir."),
        ("pair", "Le [[salarié ou, le cas échéant, la salariée]] signe."),
        ("pair", "Les [[héros et les héroïnes]] triomphent."),
        ("pair", "Merci à [[toutes celles et tous ceux]] qui ont répondu."),
        ("pair", "[[Il ou elle]] signe."),
        ("pair", "[[Il·elle]] signe."),
        ("pair", "[[Chacune et chacun]] apporte un plat."),
        ("pronoun", "[[Iel]] dit que [[celleux]] qui veulent viennent [[toustes]]."),
        (
            "neutral_word",
            "Une [[personne]], des [[individus]] et des [[gens]] : personne ne bouge.",
        ),
        ("tag", "Nous recrutons un technicien de maintenance ([[H/F]])."),
        ("tag", "Développeur web [[F/H]]"),
        ("tag", "Ingénieur qualité - [[h/f/x]]"),
        ("tag", "Vendeur [[H-F]] en CDI"),
        ("tag", "Soudeur ([[homme/femme]])"),
    ],
)
def test_markers(fr, label, text):
    doc = fr(unmarked(text))
    assert marked(doc, "mg_inclusive") == text
    assert {span.label_ for span in doc.spans["mg_inclusive"]} == {label}
    assert not doc.spans["mg"]


@pytest.mark.parametrize(
    "text",
    [
        "Prends-le, dit-elle, est-ce fait ?",
        "Voir exemple.es, i.e. le site, ou le(s) fichier(s).",
        "Il est parti.Es-tu prêt ?",
        "Le chat et la souris, un vélo ou une voiture.",
        "Il le voit et elle chante.",
        "Le port et la porte, le grain ou la graine.",
        "Un iPhonE à 50 km/h, f(x) et la liste (e).",
        "Il est venu en personne.",
    ],
)
def test_look_alikes_are_no_markers(fr, text):
    assert marked(fr(text), "mg_inclusive") == text


@pytest.mark.parametrize(
    "text",
    [
        "Les [[étudiants]] et les infirmières manifestent.",
        "Les étudiantes lisent et les [[enseignants]] corrigent.",
        "Le ou les [[candidat]](s) signent.",
        "Vendeur H/F : vous conseillez nos [[clients]].",
        "Nous cherchons un·e comptable expérimenté·e pour nos [[clients]].",
    ],
)
def test_a_marker_covers_only_its_own_noun(fr, text):
    assert marked(fr(unmarked(text))) == text


@pytest.mark.parametrize("word", ["super-héroïne", "néo-rurales", "bien-aimée", "malheureuses"])
def test_a_plain_feminine_is_no_ending(fr, word):
    assert not fr(f"Voici nos {word} du jour.").spans["mg_inclusive"]


@pytest.mark.parametrize(
    "text", ["L'une ou l'un de vous viendra.", "Toutes et tous les élèves viennent."]
)
def test_paired_pronouns_and_quantifiers_are_no_generics(fr, text):
    assert not fr(text).spans["mg"]


def test_an_article_alone_on_its_line_runs_on(fr):
    assert fr("Le\nlecteur verra.")._.mg_rewritten == "La\nlectrice ou le lecteur verra."
