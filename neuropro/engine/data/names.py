"""What a column's name suggests that it holds. A name is one piece of evidence, which the data can outweigh."""

import re
import unicodedata
from enum import Enum, auto


class Hint(Enum):
    NONE = auto()
    SUBJECT = auto()  # "patient", "ID", "номер пациента"
    IDENTIFIER = auto()  # the ID of something unknown: "xyz_id"
    PLACE = auto()  # a shop or a site, which may well come again
    PLACE_IDENTIFIER = auto()  # "site_id"
    CATEGORY = auto()  # "type", "fault_code"
    TIME = auto()
    QUANTITY = auto()  # "age", "number of visits"


def _plain(text: str) -> str:
    """In small letters and without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return unicodedata.normalize("NFC", "".join(letter for letter in letters if not unicodedata.combining(letter)))


def _pattern(words: str) -> re.Pattern[str]:
    """Each word stands for itself, and a final * for any ending of up to three letters."""
    return re.compile("|".join(_plain(word).replace("*", r"\w{0,3}") for word in words.split()))


_IDENTIFIER = _pattern(
    "id ids uid guid uuid ident identif* identifier identificad* identifiant kennung no nr nro num number numer* "
    "nummer n° nº key ид номер* идентификатор* ідентифікатор* шифр číslo szám tunnus numara* 编号 編號 番号 번호 رقم"
)
_CODE = _pattern("code cod kod* codigo codice код* 代码 コード 코드")
_NAME = _pattern("name nom nombre nome имя фамилия")
_SUBJECT = _pattern(
    "patient patienten pat pt pid mrn subject subj subjid usubjid person participant respondent individual volunteer "
    "child infant baby mother twin family household student pupil athlete player worker employee customer client user "
    "speaker driver donor animal rat mouse pig cow calf sheep horse dog chick bird fish tree specimen "
    "proband* teilnehmer* versuchsperson kunde* tier sujet individu personne paciente sujeto sujeito participante "
    "persona pessoa cliente paziente soggetto pacjent* pacient* osoba uczestnik* potila* hasta denek beteg pasien* "
    "deelnemer* пациент* пацієнт* больн* хвор* испытуем* обследуем* участник* учасник* респондент* субъект* клиент* "
    "клієнт* студент* ученик* сотрудник* спортсмен* пользовател* животн* крыса крысы коров* особь особи "
    "образец образца фио піб ασθεν* 患者 病人 受试者 被験者 환자 مريض المريض"
)
_PLACE = _pattern(
    "shop store outlet branch site centre center clinic hospital school farm field plant factory station lab "
    "laboratory machine device sensor warehouse filiale laden standort magasin tienda loja negozio sklep* "
    "магазин* филиал* клиник* больниц* школ* ферм* хозяйств* завод* цех* участок участка станци* станок станка склад* "
    "центр* 门店 店舗"
)
_CATEGORY = _pattern(
    "type kind category class label group species variety cultivar genotype gen breed treatment trt brand make model "
    "product item sku supplier region state country county district province city town village zip zipcode postcode "
    "postal neighborhood neighbourhood department occupation job race ethnicity origin colour color material method "
    "diagnosis fault defect cause reason block batch operator typ art kategorie klasse sorte stadt categorie ville "
    "tipo categoria clase classe ciudad тип типа вид вида категори* класс* клас групп* сорт* пород* вариант* марк* "
    "модел* товар* поставщик* регион* област* район* город* стран* отдел* професси* цвет* материал* метод* диагноз* "
    "дефект* неисправност* причин* парти* 类型 类别 城市"
)
_TIME = _pattern(
    "t time timestamp date datetime day week month quarter year yr period hour minute second step tick epoch datum "
    "zeit tag woche monat jahr temps jour semaine mois annee fecha tiempo dia semana mes ano anno data giorno czas rok "
    "время времени дата даты день дня сутки недел* месяц* квартал* год года период* час рік 日期 时间 日付"
)
_BIRTH = _pattern("birth birthday birthdate born dob geburt* geburtsdatum naissance nacimiento рожден* народжен* др")
_QUANTITY = _pattern(
    "age count n of total size weight height length income price amount score years days "
    "alter edad возраст* вік число количеств* кол вес масса рост стаж цена сумма балл* 年龄"
)
_JOINED_IDENTIFIER = re.compile(r"(.{2,}?)(id|nr|no|nummer|number|编号|編號|番号|번호)|(id)(.{3,})")
_FILLERS = frozenset(("de", "del", "do", "du", "di", "the"))


def _words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-zа-я])(?=[A-ZА-Я])", " ", name).replace("№", " id ").replace("#", " id ")
    words = [word for word in re.findall(r"[^\W\d_]+", _plain(spaced)) if word not in _FILLERS]
    if len(words) == 1 and (joined := _JOINED_IDENTIFIER.fullmatch(words[0])):
        parts = [part for part in joined.groups() if part]
        if any(nouns.fullmatch(part) for part in parts for nouns in (_SUBJECT, _PLACE, _CATEGORY)):
            return parts
    return words


def hint(name: str) -> Hint:
    """A noun counts alone or beside a word such as "ID": "patient_age" names no patient, and "shop_area" no shop."""
    words = _words(name)
    if any(_QUANTITY.fullmatch(word) or _BIRTH.fullmatch(word) for word in words):
        return Hint.QUANTITY
    ends = words[:1] + words[-1:]
    identifies, coded = any(map(_IDENTIFIER.fullmatch, ends)), any(map(_CODE.fullmatch, ends))
    nouns = [word for word in words if not any(marks.fullmatch(word) for marks in (_IDENTIFIER, _CODE, _NAME))]
    if not nouns:
        return Hint.SUBJECT if identifies else Hint.CATEGORY if coded else Hint.NONE
    if words[0] in ("num", "number", "no"):  # "num_doors" counts doors, where "door_num" names one
        return Hint.QUANTITY
    if len(nouns) == 1 or identifies or coded:
        if any(map(_SUBJECT.fullmatch, nouns)):
            return Hint.SUBJECT
        if any(map(_PLACE.fullmatch, nouns)):
            return Hint.PLACE_IDENTIFIER if identifies else Hint.PLACE
    if coded or _CATEGORY.fullmatch(nouns[-1]) or (identifies and any(map(_CATEGORY.fullmatch, nouns))):
        return Hint.CATEGORY
    if any(map(_TIME.fullmatch, nouns)):
        return Hint.TIME
    return Hint.IDENTIFIER if identifies else Hint.NONE


def says_identifier(name: str) -> bool:
    """Whether it has a word such as "ID". Without one, "family" or "fish" may be a count."""
    return any(map(_IDENTIFIER.fullmatch, _words(name)))


def is_birth_date(name: str) -> bool:
    return any(map(_BIRTH.fullmatch, _words(name)))
