"""Words and domains that identify no institution and no person."""


def _listed(text: str) -> frozenset[str]:
    return frozenset(text.split(", "))


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NOT_GIVEN = _listed("anonymous, n a, na, student, tbd, unknown")
NO_INSTITUTION = NOT_GIVEN | _listed(
    "freelance, freelancer, independent, independent researcher, independent scholar, no affiliation, none, "
    "private, retired, self employed, unaffiliated"
)
MAIL_BRANDS = _words(
    "aol fastmail gmail gmx googlemail hotmail live msn outlook posteo protonmail tutanota yahoo yandex "
    "ymail zoho"
)
# Societies forward mail for members of any institution.
MAIL_DOMAINS = _words(
    "126.com 163.com acm.org comcast.net daum.net foxmail.com free.fr hanmail.net icloud.com ieee.org "
    "laposte.net libero.it mac.com mail.com mail.ru mailbox.org me.com naver.com orange.fr pm.me proton.me "
    "qq.com rediffmail.com seznam.cz sina.com t-online.de web.de yeah.net"
)
PLACEHOLDER_DOMAINS = _words("example.com example.net example.org")
COUNTRIES = _listed(
    "argentina, australia, austria, bangladesh, belgium, brazil, bulgaria, canada, chile, china, colombia, "
    "croatia, czech republic, czechia, denmark, deutschland, egypt, england, estonia, ethiopia, finland, "
    "france, germany, ghana, greece, hong kong, hungary, iceland, india, indonesia, iran, ireland, israel, "
    "italia, italy, japan, kenya, korea, luxembourg, malaysia, mexico, morocco, netherlands, new zealand, "
    "nigeria, norway, p r china, pakistan, peru, philippines, poland, portugal, qatar, republic of korea, "
    "romania, russia, saudi arabia, scotland, serbia, singapore, slovakia, slovenia, south africa, "
    "south korea, spain, sweden, switzerland, taiwan, thailand, the netherlands, turkey, turkiye, u k, "
    "u s a, uae, uk, ukraine, united kingdom, united states, united states of america, us, usa, vietnam, "
    "wales"
)

FILLERS = _words("at gmbh inc labs ltd of research the")
"""Names that differ only in these are certainly one."""
LINKS = _words(
    "and at d da das de degli dei del della der des di do dos du en et for fuer fur in la le of s studi the "
    "und van voor y zu"
)
"""The small words within a name, which its acronym leaves out."""
PARTS_OF_ONE = _words("center centre chair department dept division faculty group lab laboratory school")
SCHOOLS = _words(
    "academy college ecole escola escuela fachhochschule hochschule hogeschool institute polytechnic "
    "university"
)
ORGANISATIONS = (
    SCHOOLS
    | PARTS_OF_ONE
    | _words(
        "agency association clinic company corp corporation council foundation gmbh hospital inc "
        "laboratories labs llc ltd ministry museum observatory plc research society tech"
    )
)
"""With one of these, a piece of text names an institution and not a person."""
QUALIFIERS = _words(
    "administration advanced agricultural agriculture ai american applied area art artificial arts "
    "autonoma autonomous biology business campus catholic catolica central chemistry christian city "
    "community computer computing cs data design district east eastern economics education electrical "
    "engineering estadual federal free general global graduate health high higher informatics information "
    "intelligence international law learning machine main management mathematics media medical medicine "
    "metropolitan music nacional national nationale new normal north northern nursing open physics "
    "psychology public regional royal saint san santa science sciences social south southern st state "
    "statistics studies superieure system systems tech valley west western"
)
"""Too many institutions have one of these for it to tell which is meant."""
POSITIONS = _words(
    "assistant associate author candidate contact corresponding doctoral dr emeritus engineer fellow former "
    "formerly her him lecturer msc phd postdoc postdoctoral presenter presenting prof professor researcher "
    "scientist senior she speaker student them visiting"
)

UNKNOWN_AUTHORS = _words(
    "anon anonymised anonymized anonymous author authors blind blinded double for hidden na none omitted "
    "redacted review tba tbc tbd unknown withheld"
)
NOTHING_TO_DECLARE = _words("n na nil no none nope not nothing")
SENTENCE_WORDS = (
    NOTHING_TO_DECLARE
    | POSITIONS
    | _words(
        "about advised advisee adviser advisor affiliated all also am an any anybody anyone anything are as "
        "at authored authors aware be been but by can co coauthor coauthored coauthors coi collaborate "
        "collaborated collaborator collaborators colleague colleagues conflict conflicted conflicts current "
        "currently declare declared else employed employer especially everybody everyone ex far friend from "
        "had has have his husband i if interest involving is it know known last m me member members mine mr "
        "mrs ms my on or other others our own paper papers partner past people please previous previously "
        "recent recently since so spouse staff students submission submissions supervise supervised "
        "supervisor that their there these they this those to until was we were where which who wife with "
        "work worked working works year years"
    )
)
"""What stands around the names in a declaration."""
