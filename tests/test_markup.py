"""XML, HTML and the formats that are built on them."""

import io

import pytest
from corpus_files import documents, docx, dump, elan, read, tei
from test_reading import short

from corsimtools.base.errors import CorsimError

WORDS = '<s>\n<w lemma="cow" pos="N">Cows</w>\n<w lemma="graze">grazed</w>\n<pc>.</pc>\n</s>'


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (tei("<p>saw <placeName>Rome</placeName>\n   today</p>"), "saw rome today"),
        (tei('<p>har<lb break="no"/>vest b<supplied>a</supplied>rley<lb/>now</p>'), "harvest barley now"),
        (tei('<ab>har-\n  <pb break="no"/><fw>7</fw>\n<lb break="no"/>\n vest</ab>'), "harvest"),
        (tei("<p>a<choice>\n<sic>teh</sic>\n<corr>the</corr>\n</choice>ist</p>"), "atheist"),
        (tei("<p><app><rdg>rye</rdg><rdg>oat</rdg></app> <app><rdg>no</rdg><lem>is</lem></app></p>"), "rye is"),
        (tei("<p>r<subst> <del>i</del> <add>y</add> </subst>e <expan><abbr>i</abbr><ex>s</ex></expan></p>"), "rye is"),
        (tei("<sp><speaker>No</speaker><l><ruby><rb>rye</rb><rt>no</rt></ruby></l><l>oat</l></sp>"), "rye/oat"),
        (tei("<head>The Harvest</head><p><forename>Ann</forename><surname>Lee</surname></p>"), "the harvest/ann lee"),
        (tei(f"<p>{WORDS}{WORDS}</p>"), "cows grazed/cows grazed"),
        (tei('<div type="edition"><ab>rye</ab></div><div type="translation"><p>no</p></div>'), "rye"),
        ('<t:TEI xmlns:t="x"><t:teiHeader><t:title>No</t:title></t:teiHeader><t:p>rye</t:p></t:TEI>', "rye"),
        ("<TEI><tei:teiHeader>No</tei:teiHeader><p>rye</p></TEI>", "rye"),
        ('<!DOCTYPE TEI [<!ENTITY oe "&#339;">]><TEI><p>c&oe;ur</p></TEI>', "cœur"),
        ('<!DOCTYPE TEI.2 SYSTEM "tei2.dtd"><TEI.2><p>c&oelig;ur</p></TEI.2>', "cœur"),
        ("\n<?xml version='1.0'?><a>caf&eacute;<![CDATA[ & rye]]></a>", "café rye"),
        ('<?xml version="1.0" encoding="ISO-8859-1"?><a>forêt</a>'.encode("latin1"), "forêt"),
        ('<?xml version="1.0" encoding="windows-1251"?><a>рожь</a>'.encode("cp1251"), "рожь"),
        (f"<document><meta>No</meta>{WORDS}{WORDS}</document>", "cows grazed/cows grazed"),
        ("<corpus><a>rye is\nripe</a><b2><seg>oat</seg><seg>hay</seg></b2></corpus>", "rye is/ripe/oat/hay"),
        ("<corpus><line><name>Ann</name> saw <name>Rome</name></line></corpus>", "ann saw rome"),
        ("<p>saw <placeName>Rome</placeName> today</p>\n<p>rye<note>no</note></p>\n", "saw rome today/rye"),
        ("<rss><item><description>&lt;p>rye &amp;amp; oat&lt;/p></description></item></rss>", "rye oat"),
        (tei('<u><seg>rye</seg><seg>o<pc>-</pc><lb break="no"/>at</seg></u>'), "rye/oat"),
        (f"{WORDS}\n{WORDS}", "cows grazed/cows grazed"),
        ("<div><p>rye<br>oat</div>", "rye/oat"),
        ('<corpus>\n<doc id="1">\nrye <style> & oat\n</doc>\n</corpus>\n', "rye oat"),
        ("<s> rye & oat </s>\n<s> <unk> hay </s>\n", "rye oat/hay"),
        ("<html><font>W</font>ord Donau<wbr>dampf\nschiff<br>rye<td>a<td>b", "word donaudampf schiff/rye a b"),
        ("<!-- mine -->\n<html><head><title>No</title><article>rye</article><nav>no</nav>", "rye"),
        ("<html><ruby>rye<rp>(</rp><rt>no</rt></ruby><pre>a\nb</pre><svg><title>No</title></svg>", "rye/a/b"),
        ('<html><meta charset="windows-1251"><p>рожь'.encode("cp1251"), "рожь"),
        ('<html><meta content="text/html; charset=iso-8859-1"><p>cœur'.encode("cp1252"), "cœur"),
        ("<html>" + "<b " * 50_000 + ">rye", "rye"),
        ('<doc id="1">\nA <style> tag\n</doc>\n<doc id="2">a <script> & <b>r</b>ye</doc>', "a tag/a rye"),
        ("<DOC>\n<DOCNO> A1 </DOCNO>\n<TEXT>\n<P>\nrye &\noat\n</P>\n</TEXT>\n</DOC>\n", "rye oat"),
        (dump("rye [[分类:数学]]\n[[分類:数学|key]]\n:{| a\n| {{b}} \n{|\n|}\nno\n|}\noat"), "rye/oat"),
        (dump("__NOTOC__ __БЕЗ_ОГЛАВЛЕНИЯ__ __अनुक्रम_नहीं__ [[Portal:Art|art]] un<nowiki/>til"), "art until"),
        (
            dump("[[Rye: A Life]] [[:Category:Oats|oats]] [[cow]]s<ref name=a/><!-- no --> a<br>b"),
            "rye a life oats cows a/b",
        ),
        (dump("-{zh-hans:rye;zh-hant:no}- {{{1|no}}} {{a|b={{c}}}} oat"), "rye oat"),
        (
            dump("<ref>{{[[ [http://a.org " * 2000 + "\nrye"),
            "rye",
        ),
        (
            docx(
                "<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>r</w:t></w:r>"
                "<w:del><w:r><w:delText>i</w:delText>"
                "</w:r></w:del><w:ins><w:r><w:t>ye</w:t><w:tab/>"
                "<w:instrText>PAGE</w:instrText><w:t>oat</w:t></w:r></w:ins></w:p>"
            ),
            "rye oat",
        ),
    ],
    ids=short,
)
def test_running_text(write, content, expected):
    assert "/".join(read(write(content))) == expected


@pytest.mark.parametrize("content", ["<!-- mine --><p>rye", "rye", "<title>No</title>rye"])
def test_a_page_may_omit_its_outer_elements(write, content):
    assert read(write(content, "a.htm")) == ["rye"]


@pytest.mark.parametrize("content", ["<html><p>rye<br>", '<doc id="1">rye &</doc><doc></doc>', tei("<p>rye</p>")])
def test_format_xml_takes_all_markup(write, content):
    assert read(write(content), format="xml") == ["rye"]


def test_what_is_left_out_is_counted(write, remarks):
    read(write(tei("<p>rye<note>a<note>b</note></note><note/><choice><orig>v</orig><reg>u</reg></choice></p>")))
    assert remarks.messages[0].endswith("left out 2 notes, 1 other reading")


def test_text_field_picks_an_attribute_an_element_or_the_original(write):
    path = write(tei(f"<p>{WORDS}<note>a note</note></p><l><choice><orig>vye</orig><reg>rye</reg></choice> is</l>"))
    assert read(path, text_field="lemma") == ["cow graze"]
    assert read(path, text_field="l") == ["rye is"]
    assert read(path, text_field="note") == ["a note"]
    assert read(path, text_field="orig") == ["cows grazed", "vye is"]
    with pytest.raises(CorsimError, match="one of: .*lemma, pos"):
        read(path, text_field="lemmas")


def test_documents_and_their_fields(write):
    header = (
        "<fileDesc><titleStmt><title>Rye</title><title>A novel</title>"
        "<author>Ann Lee<idno>Q1</idno></author></titleStmt>"
        '<publicationStmt><date>1700</date></publicationStmt><sourceDesc><date when="2007-01-01"/><date>c. 1877</date>'
        "</sourceDesc></fileDesc>"
    )
    corpus = f"<teiCorpus><teiHeader>No</teiHeader>{tei('<p>rye</p>', header)}{tei('<p>oat</p>', '')}</teiCorpus>"
    assert documents(write(corpus, "a")) == [
        ("a:1", {"title": "Rye", "author": "Ann Lee", "year": "1877"}, "rye"),
        ("a:2", {}, "oat"),
    ]
    first = '<doc id="x" g="n"><title>Rye</title><text>is ripe</text><year>1900</year></doc>'
    corpus = f"<?xml version='1.0'?><corpus>{first}<text>oat</text></corpus>"
    assert documents(write(corpus, "a")) == [("x", {"g": "n", "year": "1900"}, "Rye is ripe"), ("a:2", {}, "oat")]
    assert documents(write('<doc id="7" title="A > B & C">\nrye\n</doc>')) == [("7", {"title": "A > B & C"}, "rye")]
    assert documents(write(dump("rye"))) == [("7", {"title": "T", "edited": ""}, "rye")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (tei("<p>rye</p>")[:-20], "cut off"),
        (dump("rye")[:-30], "cut off"),
        ('<corpus><doc id="1">rye</doc>', "cut off"),
        ("<root><token><word>Cows</word><lemma>cow</lemma></token></root>", "--text-field"),
        ('<doc id="1">\nrye\n</doc>\n<doc id="2">\no', "cut off"),
        ('<!DOCTYPE a SYSTEM "a.dtd"><a>c&mine;ur</a>', "mine"),
        ("<?xml version='1.0'?><a>рожь</a>".encode("cp1251"), "--encoding"),
        ("<html>" + "<b>x</i>" * 5000, "inside each other"),
        (
            '<!DOCTYPE a [<!ENTITY e0 "rye">'
            + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
            + "]><a>&e12;</a>",
            "amplification",
        ),
    ],
    ids=short,
)
def test_bad_markup(write, content, message):
    with pytest.raises(CorsimError, match=message):
        read(write(content))


def test_no_other_file_is_ever_read(write):
    secret, dtd = write("secret", "secret.txt"), write('<!ENTITY e "secret">', "a.dtd")
    for doctype in (f'[<!ENTITY e SYSTEM "{secret}">]', f'SYSTEM "{dtd}"', f'[<!ENTITY % p SYSTEM "{dtd}"> %p;]'):
        for root in ("TEI", "tmx"):
            with pytest.raises(CorsimError, match="not defined"):
                read(write(f"<!DOCTYPE {root} {doctype}><{root}><tu><tuv><seg>rye &e;</seg></tuv></tu></{root}>"))


def test_word_documents_agree_with_python_docx(write):
    import docx

    document, data = docx.Document(), io.BytesIO()
    document.core_properties.author, document.core_properties.title = "Ann Lee", "Rye"
    document.add_heading("The harvest")
    document.add_paragraph("Rye is r").add_run("ipe\tnow").bold = True
    document.add_table(1, 1).cell(0, 0).text = "oat"
    document.sections[0].header.paragraphs[0].text = "No"
    document.save(data)
    text = " ".join(" ".join(paragraph.text for paragraph in document.paragraphs).split())
    assert documents(write(data.getvalue(), "a")) == [("a", {"title": "Rye", "author": "Ann Lee"}, f"{text} oat")]


def test_a_translation_memory_gives_one_language(write):
    unit = (
        '<tu><tuv xml:lang="EN-GB"><seg>rye <ph>{\\b}</ph>is</seg></tuv><tuv lang="pt-BR"><seg>centeio</seg></tuv></tu>'
    )
    path = write(f'<?xml version="1.0"?><!DOCTYPE tmx SYSTEM "tmx14.dtd"><tmx><body>{unit}</body></tmx>')
    assert read(path, lang="eng") == ["rye is"]
    assert read(path, lang="pt") == read(path, text_field="pt_BR") == ["centeio"]
    for options in ({}, {"lang": "hin"}):
        with pytest.raises(CorsimError, match="one of: en-gb, pt-br"):
            read(path, **options)


def test_elan_tiers(write, remarks):
    path = write(
        elan(
            ('TIER_ID="ref@A"', (1, "rec.001"), (5, "rec.003")),
            ('TIER_ID="tx@A" PARENT_REF="ref@A"', ("0.0", "cows graze"), ("0.1", "yes")),
            ('TIER_ID="ge@A" PARENT_REF="tx@A"', ("1.0", "cow"), ("1.0", "eat"), ("1.1", "indeed")),
            ('TIER_ID="ft@A" PARENT_REF="ref@A"', ("0.0", "the cows are grazing")),
            ('TIER_ID="ref@B"', (3, "rec.002")),
            ('TIER_ID="tx@B" PARENT_REF="ref@B"', ("4.0", "do they")),
            ('TIER_ID="notes"', (0, "a dog barks")),
        )
    )
    assert read(path) == read(path, text_field="tx") == ["cows graze", "do they", "yes"]
    assert remarks.messages[0].endswith("the tier 'tx@B' of 1 annotation; left out 5 other tiers")
    assert read(path, text_field="ge") == ["cow eat", "indeed"]
    with pytest.raises(CorsimError, match="one of: Hausa, English"):
        read(write(elan(('TIER_ID="Hausa"', (1, "shanu")), ('TIER_ID="English"', (1, "cows")))))
