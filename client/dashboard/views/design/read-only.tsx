// A viewer's Design tab: the diagram, whose boxes open. The server sends no code, and no study file.
import type { VNode } from 'preact';
import { ruleText } from '../../../../analysis/measures/exclusion.ts';
import { RECRUITERS } from '../../../../core/recruiters/recruiters.ts';
import type { ComprehensionQuestion, Question } from '../../../../core/study/questions.ts';
import { SETTING_ENTRIES } from '../../../../core/study/settings.ts';
import type { Block, Study } from '../../../../core/study/study.ts';
import { send } from '../../api.ts';
import { Card, Facts, Fold } from '../../components/layout.tsx';
import { Loaded } from '../../components/notices.tsx';
import { useAwaited } from '../../use-request.ts';
import type { StudyView } from '../study-view.tsx';
import { Diagram, settingText, type Box } from './diagram.tsx';
import { optionName } from './option-names.ts';
import { BlockProblems } from './problems.tsx';

function Asked({ question }: { question: Question | ComprehensionQuestion }): VNode {
  const { items = [], labels = [], choices }: Partial<Question> = question;
  const answers = [choices ?? [], labels].flat().join(' / ');
  return (
    <div>
      <p>
        <code>{question.id}</code> {question.text}
      </p>
      {items.map(({ text, reverse }, at) => (
        <p>
          {at + 1}. {text} {reverse && <span class="muted">(reversed)</span>}
        </p>
      ))}
      <p class="muted">{answers}</p>
    </div>
  );
}

/** Those that are not at their default. */
function settingsOf(block: Block): Record<string, string> {
  const changed = SETTING_ENTRIES.filter(([name, setting]) =>
    block.problems.some((problem) => problem[name] !== setting.default),
  );
  return Object.fromEntries(changed.map(([name, { label }]) => [label, settingText(block, name)]));
}

function Contents({ part, texts = [], questions = [], block }: Box): VNode {
  return (
    <>
      {part && texts.length + questions.length === 0 && <p>The rules, in the built-in words.</p>}
      {texts.map((text) => (
        <p class="written" dir="auto">
          {text.trim()}
        </p>
      ))}
      {block?.kind === 'problems' && (
        <>
          <Facts facts={settingsOf(block)} />
          <BlockProblems block={block} />
        </>
      )}
      {questions.map((question) => (
        <Asked question={question} />
      ))}
    </>
  );
}

export function ReadOnlyDesign({ study, api }: StudyView): VNode {
  const fetched = useAwaited(() => send<Study>('GET', api(['design'])), [study.version]);
  return (
    <Loaded from={fetched}>
      {(design) => (
        <>
          <Card title={`Version ${study.version}`} note={design.description}>
            <Facts
              facts={{
                Recruiter: RECRUITERS[design.recruiter.type].name,
                'Most participants': design.max_participants,
                'Primary outcome': design.primary_outcome && optionName(design.primary_outcome),
                'Measured in': design.primary_block,
                'Exclusion rules': design.exclude_if.map(ruleText).join('; ') || 'None',
              }}
            />
          </Card>
          <Diagram study={design} note="Open a part to read it.">
            {(box, face) => (
              <Fold look={`box look-${box.look}`} title={face}>
                <Contents {...box} />
              </Fold>
            )}
          </Diagram>
        </>
      )}
    </Loaded>
  );
}
