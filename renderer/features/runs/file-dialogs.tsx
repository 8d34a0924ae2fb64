import { NativeSelect, ScrollArea, SimpleGrid, Table, Text, Textarea } from '@mantine/core'
import { useState } from 'react'
import { z } from 'zod'
import type { Load, Question } from '../../../electron/domain/runs/schemas.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'

export const columnsSchema = z.object({
  well_column: z.number(),
  cq_column: z.number(),
  target_column: z.number().optional(),
  sample_column: z.number().optional(),
})

interface DialogProps {
  pending: boolean
  error: unknown
  onClose(): void
}

type Asking<Kind> = DialogProps & { question: Extract<Question, { ask: Kind }>; onAnswer(answer: Load): void }

export function PasteDialog({ onPaste, ...dialog }: DialogProps & { onPaste(text: string): void }) {
  const [text, setText] = useState('')
  return (
    <FormDialog
      title="Colar a tabela de resultados"
      submitLabel="Ler"
      onSubmit={() => onPaste(text)}
      {...dialog}
    >
      <Textarea
        label="Tabela"
        description="Copie do programa do equipamento ou do Excel, com os títulos das colunas."
        data-autofocus
        rows={10}
        wrap="off"
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
      />
    </FormDialog>
  )
}

const COLUMNS = [
  ['well_column', 'Poço', 'Escolha'],
  ['cq_column', 'Ct', 'Escolha'],
  ['target_column', 'Alvo', 'Não tem'],
  ['sample_column', 'Nome da amostra', 'Não tem'],
] as const

function ColumnsDialog({ question: { message, columns, preview }, onAnswer, ...dialog }: Asking<'columns'>) {
  const [chosen, setChosen] = useState<Load>({})
  const [tried, setTried] = useState(false)
  return (
    <FormDialog
      title="Quais são as colunas?"
      submitLabel="Ler"
      onSubmit={() => (columnsSchema.safeParse(chosen).success ? onAnswer(chosen) : setTried(true))}
      {...dialog}
    >
      <Text size="sm">{message}</Text>
      <ScrollArea type="auto" offsetScrollbars viewportProps={{ tabIndex: 0 }}>
        <Table
          withTableBorder
          fz="xs"
          verticalSpacing={2}
          style={{ whiteSpace: 'nowrap' }}
          data={{ head: columns, body: preview }}
        />
      </ScrollArea>
      <SimpleGrid cols={2} spacing="xs" verticalSpacing="xs">
        {COLUMNS.map(([name, label, blank]) => (
          <NativeSelect
            key={name}
            label={label}
            error={tried && blank === 'Escolha' && chosen[name] === undefined && 'Escolha a coluna.'}
            data={[
              { value: '', label: blank },
              ...columns.map((heading, at) => ({ value: String(at), label: heading })),
            ]}
            value={chosen[name] ?? ''}
            onChange={({ currentTarget: { value } }) =>
              setChosen({ ...chosen, [name]: value ? Number(value) : undefined })
            }
          />
        ))}
      </SimpleGrid>
    </FormDialog>
  )
}

function TargetDialog({ question: { targets }, onAnswer, ...dialog }: Asking<'target'>) {
  const [target, setTarget] = useState('')
  const [tried, setTried] = useState(false)
  return (
    <FormDialog
      title="De que alvo é o arquivo?"
      submitLabel="Ler"
      onSubmit={() => (target ? onAnswer({ target }) : setTried(true))}
      {...dialog}
    >
      <NativeSelect
        label="Alvo"
        description="O arquivo tem um só canal, e não diz de que alvo é."
        data-autofocus
        error={tried && !target && 'Escolha o alvo.'}
        data={[{ value: '', label: 'Escolha' }, ...targets]}
        value={target}
        onChange={(event) => setTarget(event.currentTarget.value)}
      />
    </FormDialog>
  )
}

export function QuestionDialog({ question, onAnswer, ...dialog }: Asking<Question['ask']>) {
  if (question.ask === 'columns') return <ColumnsDialog question={question} onAnswer={onAnswer} {...dialog} />
  if (question.ask === 'target') return <TargetDialog question={question} onAnswer={onAnswer} {...dialog} />
  return (
    <FormDialog
      title="Há poços que não são de tubos seus"
      submitLabel="Ler sem esses poços"
      onSubmit={() => onAnswer({ skip_unknown: true })}
      {...dialog}
    >
      <Text size="sm" style={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>
        {question.message}
      </Text>
      <Text size="sm">
        Se algum é um controle ou um tubo seu, cancele e corrija o nome no equipamento, ou monte a placa
        antes.
      </Text>
    </FormDialog>
  )
}
