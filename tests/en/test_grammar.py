"""Every class is on here, so only the grammar is tested. Changes are written [old>new]."""

import re

import pytest

CASES = """
[He>They] [examines>examine] and, if [he>they] [is>are] unsure, [refers>refer].
[Does>Do] [he>they] know? [Is>Are] [she>they] sure? What [has>have] [he>they] done?
Why [does>do]n't [he>they] ask? [He>They] [does>do]n't care, [does>do] [he>they]?
[He>They]['s>'re] late and [she>they][’s>’ve] been waiting.
[He>They]['s>'ve] finished the report, and [he>they]['s>'re] expected at noon.
What['s> are] [he>they] doing?
[She>They] [was>were] tired and [was>were]n't listening.
[He>They] [tries>try], [watches>watch], [goes>go], [dies>die], [focuses>focus] and [passes>pass].
[He>They] always [double-checks>double-check] the dose.
[He>They], however, rarely [agrees>agree].
[He>They] [himself>themselves] [knows>know] it.
[She>They] [opens>open] the file and [records>record] the dose.
[He>They] [has>have] read it and [is>are] ready, but the team is not.
[He>They] can swim and [likes>like] it.
[He>They] came early and [is>are] still here.
[He>They] [says>say] that the drug works and is safe.
When [he>they] [arrives>arrive], the nurse leaves and locks the door.
The clerk notes what [she>they] saw and signs the form.
[He>They] [reads>read] a book that explains the method and gives examples.
We ask that [she>they] be present and that [he>they] sign.
It is [he>they] who must decide.
It is [she>they] who [decides>decide].
[He>They] who [hesitates>hesitate] [is>are] lost.
The fact is [he>they] [knows>know].
Nor [is>are] [he>they] free to refuse.
Only then [does>do] [she>they] begin.
[He>They] and [his>their] wife are here.
[He>They] or [his>their] deputy signs it.
The nurse knows more than [he>they] [does>do].
I told [her>them] that [her>their] report was late.
Give [her>them] the keys and let [her>them] go.
We gave [her>them] advice and charged [her>them] 50 dollars.
We gave [her>their] advice to the board.
Help [her>them] find [her>their] way.
It made [her>them] happy.
We saw [her>them] yesterday with [her>their] very old dog.
Check [her>their] recently collected data and [her>their] follow-up notes.
Keep [her>them] informed.
[She>They] [sees>see] that the form is wrong, and [returns>return] it.
Tell [her>them] Tom has [her>their] A levels.
The choice is [his>theirs], and [his>their] word is final.
A friend of [his>theirs] is a friend of [hers>theirs].
[His>Theirs] is the last word on [his>their] "big" plan.
[He or she>They] [signs>sign] [his/her>their] name [him- or herself>themselves].
[(S)he>They] [is>are] told that [s/he>they] [has>have] [his (her)>their] own desk.
Ask [him or her>them] if it is [his or hers>theirs].
[Does>Do] [he or she>they] agree?
[HE>THEY] [WASHES>WASH] [HIS>THEIR] HANDS.
If [he>they]\\r\\n[is>are] late, [he>they]  [pays>pay].
Either **he** or **she** signs.
Then he, she or they may sign.
[He>They] said, "I know he is late," and left.
[She>They] wrote ‘he is late’ and “he isn’t here” in [her>their] log.
The nurses' station is [his>theirs], and the 5" nail is [hers>theirs].
> He is quoted.\\n\\n[He>They] [is>are] not, but `he is` is.
"He goes on.\\n\\n"He ends."\\n\\n[He>They] [stops>stop].
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_rewriting(case, rewrite):
    case = case.replace("\\n", "\n").replace("\\r", "\r")
    old, new = (re.sub(r"\[(.+?)>(.+?)\]", side, case) for side in (r"\1", r"\2"))
    assert rewrite(old, every_class=True) == new
