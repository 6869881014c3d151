"""Text that zlib may refer to, which makes a chunk a sixth smaller.

It is a part of the format: with one letter changed, no stored chunk could be read.
Each chunk names its dictionary by a checksum, so a new one is added beside the others.
"""

from zlib import adler32

_OF_FORMAT_3 = (
    b'"conditions":["no_materials","no_tools","under_attack","interrupted","hidden_object",'
    b'"alerted_target","unfamiliar","impaired","watched"],"acrobatics":,"spell_level":,"untrained":'
    b'true,"role":"defender","opponent_total":,"passive":true,"by_hand":["group":"reached":"open"'
    b'"test":"defence","defence":"defended""struck""superb""triumph""exceptional""master""expert"'
    b'"options":["double_damage","double_duration","ignore_protection","regain_grit"]'
    b'"options":["knowledge","athletics","combat","persuasion","craft","magic","other"]'
    b'"rule.natural_twenty""rule.natural_one""ruling.lucky_twelve""rule.tie""rule.meets_defence"'
    b'"rule.two_sixes""rule.two_ones""ruling.fumble_fails""rule.paid""rule.meets_difficulty"'
    b'"effects":[{"name":"fumble_in_combat"}]{"name":"complication","numbers":[["grit",3]]}]'
    b',"corrects":"","throws":[[]],"refunds":[,"text":"corrected","about":[""],"kind":"undo"}\n'
    b',"kind":"note"}\n,"kind":"adjust"}\n,"kind":"nudge"}\n["note","roll","step","undo"],[],[]]'
    b',6,false],["",20,true]],[[0,0,0,1,0,1,"2d6","success",false],["d20","miss",false]],['
    b'"parent":"","text":"burn","rule.burned"],"burned":true},"stands":true,"kind":"step"}\n'
    b'{"id":"","time":17,"game":"d20","cast":{"own":{"name":"","level":1}},"check":{"level":1,'
    b'"bonus":1,"rank":"skilled","resisted":true,"advantage":true,"in_combat":true},"result":{'
    b'"outcome":"hit","tallies":[{"name":"main","lines":[["die",1],["factor",-1],["bonus",1]],'
    b'"sides":20,"faces":[1],"dropped":[0],"reasons":["ruling.keep_lower","ruling.assumed_factor"]}'
    b'],"target":12}}\n"},"support":{"name":"","attribute":"int","skill":"kez""aura""emp"'
    b'"support_skill":,"support_attribute":,"defender_attribute":,"defender_rolls":true,'
    b'"extra_actions":1,"light":"dark","light":"dim","glare",{"name":"support","lines":[["dice",'
    b'["support",{"name":"defender","lines":[["skill",4],["passive",8]]}],"target":1'
    b'"},"rival":{"name":"\\u00e9\\u00e1\\u00f6\\u0151\\u00e5\\u00f8","defender_skill":'
    b'"changes":[{"pool":"luck","by":-1,"character":"","name":"","left":}],"luck":1,["luck",1],'
    b'"outcome":"failure","tallies":[{"name":"main"},"own_dice":true}\n'
    b'{"id":"","time":17,"game":"2d6","cast":{"own":{"name":"","label":"","character":"",'
    b'"attribute":"ugy","skill":""}},"check":{"attribute":5,"skill":3,"difficulty":14,"modifier":-2,'
    b'"activity":"combat"},"result":{"outcome":"success","tallies":[{"name":"main","lines":[["dice",'
    b'7],["attribute",5],["skill",3],["modifier",-2]],"sides":6,"faces":[3,4]}],"target":14}}\n'
)
DICTIONARY = _OF_FORMAT_3 + (
    b'["adjust","answer","edit","note","rest","roll","session","step","undo"],[],[],["'
    b',"fight":{"before":{"turn":""},"after":{"round":,"turn":"","combatants":{"target":'
    b'"text":"turn","kind":"move"}\n,"kind":"rest"}\n,"kind":"session"}\n,"as_of":17'
    b',"answers":".own.give~","follows":"","amount":,"protection":1,"kind":"wound"}\n'
    b',"counter":"","copy":1,"wanted":-1,"is_set":true}],"edits":[{"part":"sheet","field":"notes",'
    b'"who":{"name":"","character":"","is_remote":true}},"audience":"","check":{'
    b'"result":{"outcome":"open"},"asks":{}}\n~0","time":17,"cast":{"own":{"label":""}},"audience":"'
    b'","parent":"","about":[""],"state":"answered","check":{"attribute":'
    b'},"made":17,"changed":17,"kind":"answer"}\n{"id":"'
    b'"game":"d20","edits":[{"part":"scene","field":"in_combat","before":false,"after":true,'
    b'"item":"d20"}],"kind":"edit"}\n{"id":"","field":"light","before":"normal","after":"dim",'
    b'"game":"2d6","edits":[{"part":"scene","field":"difficulty","before":14,"after":18,'
    b'"item":"2d6"}],"kind":"edit"}\n{"id":"'
    b'"fight":{"before":{"combatants":{"":{"acted_round":}}},"after":{"combatants":{"acted_round":'
    b'"text":"turn","kind":"move"}\n,"changes":[{"pool":"health","by":-,"counter":"Health","left":'
    b',"answers":".own.give~","amount":,"protection":1,"kind":"wound"}\n,"damage":"1d8+1","standing":1'
    b'["answer","move","remote","roll","step","wound"],[],[],[""],[],["'
    b'"check":{"attribute":,"skill":,"opponent_total":1,"passive":true,"activity":"combat"},"result":'
    b'"target":11},"round":".r1"},"owner":"GM","kind":"remote"}\n{"id":"r-d1","time":17'
    b'"parent":"","text":"own.hit_damage","result":{"outcome":"success","tallies":[{"name":"term",'
    b'"lines":[["dice",]],"sides":8,"faces":[]},{"name":"main","lines":[["dice",],["fixed",1]]}]},'
    b'"formula":"1d6","is_unasked":true,"kind":"step"},"owner":"Player ","kind":"remote"}\n'
    b'{"id":"r-d2","time":17,"game":"2d6","cast":{"rival":{"name":"","character":"","is_remote":true}'
    b',"own":{"name":"","label":"","character":""},"target":{"name":""}},"parent":"","text":"own.give'
    b'","result":{"outcome":"success","tallies":[{"name":"main","lines":[["damage",]]}]},"is_unasked'
    b'-d2~0","time":17,"game":"2d6","as_of":17,"entry":{"id":"","parent":"","about":["-d2"],"state":'
    b'"answered","amount":,"kind":"answer"},"owner":"Player ","kind":"remote"}\n{"id":"r'
)
_BY_CHECKSUM = {
    adler32(dictionary).to_bytes(4): dictionary for dictionary in (_OF_FORMAT_3, DICTIONARY)
}


def dictionary_of(packed: bytes) -> bytes:
    """zlib writes the checksum after its first two bytes."""
    return _BY_CHECKSUM.get(packed[2:6], DICTIONARY)
