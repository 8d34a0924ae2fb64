import { Button, Divider, Group, Paper, Stack, Text, Title } from '@mantine/core'
import { describeCutOffs, type Target } from '../../../electron/domain/runs/assay.ts'
import {
  answersFor,
  formatCq,
  type Judgement,
  type Result,
  RESULT_LABELS,
  type Verdict,
} from '../../../electron/domain/runs/calls.ts'
import { CONTROL_LABELS, holdsSubject, listSome, type Well } from '../../../electron/domain/runs/layout.ts'
import type { Run } from '../../../electron/domain/runs/schemas.ts'
import { counted } from '../../ui/format.ts'
import { CallBadge, SubjectCard } from './parts.tsx'

const RESULTS = Object.keys(RESULT_LABELS) as Result[]

export function tally(verdicts: readonly Verdict[]) {
  return RESULTS.map((result) => {
    const count = verdicts.filter((verdict) => verdict.result === result).length
    return { result, count, text: counted(count, result) }
  })
}

export interface PanelProps {
  run: Run
  judgement: Judgement
  /** Absent once nothing can be changed. */
  onOverrule?(verdict: Verdict): void
}

function Summary({ run, judgement: { verdicts, blocked } }: PanelProps) {
  return run.rules.targets.map((target) => {
    const counts = tally(verdicts.filter((verdict) => verdict.target.name === target.name))
    return (
      <Stack key={target.name} gap={2}>
        <Text size="sm">
          <b>{target.name}</b> · {target.internal_control ? 'controle interno' : <i>{target.pathogen}</i>}
        </Text>
        <Text size="xs" c="dimmed">
          {describeCutOffs(target)}
        </Text>
        <Group gap={4}>
          {blocked.has(target.name) && <CallBadge call="blocked" />}
          {counts.map(
            ({ result, count, text }) =>
              count > 0 && (
                <CallBadge key={result} call={result}>
                  {text}
                </CallBadge>
              ),
          )}
        </Group>
      </Stack>
    )
  })
}

function WellTarget({ well, target, judgement, onOverrule }: PanelProps & { well: Well; target: Target }) {
  const read = judgement.callOf(well.well, target.name)
  const verdict = judgement.verdicts.find(
    (each) => holdsSubject(well) && each.subject === well.uuid && each.target.name === target.name,
  )
  if (!read) return null
  const reason = read.call === 'failed' ? null : read.reason
  return (
    <Stack gap={2}>
      <Group gap={6}>
        <Text size="sm" fw={600}>
          {target.name}
        </Text>
        <CallBadge call={read.call} />
        {read.cq !== null && <Text size="xs">Ct {formatCq(read.cq)}</Text>}
      </Group>
      {reason && <Text size="xs">{reason}.</Text>}
      {verdict && (verdict.overrule || verdict.result !== read.call) && (
        <Text size="xs">
          Resultado do tubo: <b>{verdict.result ?? 'nenhum'}</b>. {verdict.overrule?.reason ?? verdict.reason}
        </Text>
      )}
      {verdict?.proposed && onOverrule && (
        <Button size="compact-xs" variant="subtle" w="fit-content" onClick={() => onOverrule(verdict)}>
          Alterar o resultado de {target.name}
        </Button>
      )}
    </Stack>
  )
}

interface ReadPanelProps extends PanelProps {
  selected: string[]
  /** In an assay with no Ct, sets what was seen in the chosen wells. */
  onMark?(wells: Well[], target: Target, seen: Result): void
  marking: boolean
}

export function ReadPanel({ selected, onMark, marking, ...props }: ReadPanelProps) {
  const { run } = props
  const chosen = run.wells.filter(({ well }) => selected.includes(well))
  const [well, another] = chosen
  const only = another ? undefined : well
  const subject = run.subjects.find(({ uuid }) => only && holdsSubject(only) && only.uuid === uuid)
  const targets = run.rules.targets.filter((target) => chosen.some((each) => answersFor(each, target)))
  return (
    <Paper withBorder p="sm">
      <Stack gap="xs">
        {well ? (
          <Title order={2} size="h4">
            {another ? 'Poços' : 'Poço'}{' '}
            {listSome(
              chosen.map((each) => each.well),
              3,
            )}
            {only && !holdsSubject(only) && `: ${CONTROL_LABELS[only.kind].toLowerCase()}`}
          </Title>
        ) : (
          <Text size="xs" c="dimmed">
            {onMark
              ? 'Escolha um poço, ou arraste sobre vários, para anotar o que se vê neles.'
              : 'Clique em um poço para ver a sua leitura.'}
          </Text>
        )}
        {subject && <SubjectCard subject={subject} />}
        {onMark &&
          targets.map((target) => (
            <div key={target.name} role="group" aria-label={`Anotar ${target.name}`}>
              <Text size="xs">{target.name}</Text>
              <Button.Group>
                {RESULTS.map((seen) => (
                  <Button
                    key={seen}
                    size="xs"
                    px={4}
                    flex={1}
                    variant="default"
                    disabled={marking}
                    onClick={() => onMark(chosen, target, seen)}
                  >
                    {seen === 'inconclusivo' ? 'Duvidoso' : RESULT_LABELS[seen]}
                  </Button>
                ))}
              </Button.Group>
            </div>
          ))}
        {only &&
          targets.map((target) => <WellTarget key={target.name} well={only} target={target} {...props} />)}
        {!well && (
          <>
            <Divider />
            <Summary {...props} />
          </>
        )}
      </Stack>
    </Paper>
  )
}
