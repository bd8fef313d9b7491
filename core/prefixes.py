"""What may stand before the colon of a link without being listed in a dump."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


MEDIA, FILE, TEMPLATE, CATEGORY = -2, 6, 10, 14

ENGLISH_NAMESPACES = {
    "Media": MEDIA, "Special": -1, "Talk": 1, "User": 2, "User talk": 3, "Project": 4, "Project talk": 5,
    "File": FILE, "File talk": 7, "MediaWiki": 8, "MediaWiki talk": 9, "Template": TEMPLATE, "Template talk": 11,
    "Help": 12, "Help talk": 13, "Category": CATEGORY, "Category talk": 15,
}  # fmt: skip

ALIASES = {"Image": FILE, "Image talk": 7}
WIKIPEDIA_ALIASES = {"WP": 4, "WT": 5}
LANGUAGE_ALIASES = {
    "ar": {"صورة": FILE},
    "bg": {"Картинка": FILE},
    "ca": {"Imatge": FILE, "Usuària": 2},
    "cs": {"Obrázok": FILE},
    "da": {"Billede": FILE},
    "de": {"Bild": FILE, "Benutzerin": 2, "BD": 3},
    "es": {"Imagen": FILE, "Usuaria": 2},
    "fr": {"Utilisatrice": 2},
    "he": {"תמונה": FILE},
    "it": {"Immagine": FILE},
    "ja": {"画像": FILE, "カテゴリ": CATEGORY, "テンプレート": TEMPLATE},
    "nl": {"Afbeelding": FILE},
    "pl": {"Grafika": FILE},
    "pt": {"Imagem": FILE, "Arquivo": FILE, "Usuário": 2},
    "ru": {"Изображение": FILE, "К": CATEGORY, "Ш": TEMPLATE, "ВП": 4, "Участница": 2},
    "sv": {"Bild": FILE},
    "uk": {"Зображення": FILE, "Категория": CATEGORY},
    "zh": {"文件": FILE, "檔案": FILE, "图像": FILE, "圖像": FILE, "分类": CATEGORY, "分類": CATEGORY},
}

LANGUAGES = _words("""
    aa ab ace ady af ak als alt am ami an ang ann anp ar arc ary arz as ast atj av avk awa ay az azb ba ban bar bat-smg
    bbc bcl bdr be be-tarask be-x-old bew bg bh bi bjn blk bm bn bo bpy br bs btm bug bxr ca cbk-zam cdo ce ceb ch cho
    chr chy ckb co cr crh cs csb cu cv cy cz da dag de dga din diq dk dsb dtp dty dv dz ee el eml en eo es et eu ext fa
    fat ff fi fiu-vro fj fo fon fr frp frr fur fy ga gag gan gcr gd gl glk gn gom gor got gpe gsw gu guc gur guw gv ha
    hak haw he hi hif ho hr hsb ht hu hy hyw hz ia iba id ie ig igl ii ik ilo inh io is it iu ja jam jbo jp jv ka kaa
    kab kbd kbp kcg kg kge ki kj kk kl km kn knc ko koi kr krc ks ksh ku kus kv kw ky la lad lb lbe lez lfn lg li lij
    lld lmo ln lo lrc lt ltg lv lzh mad mai map-bms mdf mg mh mhr mi min minnan mk ml mn mni mnw mo mos mr mrj ms mt
    mus mwl my myv mzn na nah nan nap nb nds nds-nl ne new ng nia nl nn no nov nqo nr nrm nso nup nv ny oc olo om or os
    pa pag pam pap pcd pcm pdc pfl pi pih pl pms pnb pnt ps pt pwn qu rki rm rmy rn ro roa-rup roa-tara rsk ru rue rup
    rw sa sah sat sc scn sco sd se sg sgs sh shi shn si simple sk skr sl sm smn sn so sq sr srn ss st stq su sv sw syl
    szl szy ta tay tcy tdd te tet tg th ti tig tk tl tly tn to tok tpi tr trv ts tt tum tw ty tyv udm ug uk ur uz ve vec
    vep vi vls vo vro wa war wo wuu xal xh xmf yi yo yue za zea zgh zh zh-classical zh-cn zh-min-nan zh-tw zh-yue zu
""")

INTERWIKIS = _words("""
    arxiv b betawikiversity bugzilla c commons d doi f foundation gerrit google gutenberg hdl imdbname imdbtitle
    incubator iso639-3 m mail mediawikiwiki mediazilla meta metawiki metawikimedia metawikipedia mw n nost oeis
    oldwikisource outreach phab phabricator q rfc s species strategy toolforge tools translatewiki v voy w wikia
    wikibooks wikidata wikifunctions wikilivres wikimedia wikinews wikipedia wikiquote wikisource wikispecies wikitech
    wikiversity wikivoyage wikt wiktionary wmf
""")
