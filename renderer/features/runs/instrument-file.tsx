/* Giving a run its instrument's file, by a drop, a choice or a paste, and answering what the file leaves open. */
import { Button, type ButtonProps } from '@mantine/core'
import { IconFileImport } from '@tabler/icons-react'
import { type DragEvent, type ReactNode, useRef, useState } from 'react'
import { z } from 'zod'
import type { Load, Question } from '../../../electron/domain/runs/schemas.ts'
import type { ArgsOf } from '../../../preload/contract.ts'
import { call, droppedFile } from '../../ui/call.ts'
import { fieldErrors } from '../../ui/field-errors.ts'
import { notifyError } from '../../ui/notify.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useDraft } from '../../ui/use-draft.ts'
import { columnsSchema, PasteDialog, QuestionDialog } from './file-dialogs.tsx'
import classes from './runs.module.css'

type Attempt = ArgsOf<'runFiles.load'> & { afterOthers?: boolean }
type Source = Attempt['source']

/** By a table's headings, the columns that this person once pointed out in it. */
export function useKnownColumns() {
  return useDraft('runs.columns', z.record(z.string(), columnsSchema))
}

/** A table with no headings is asked about each time: the next one may have its columns in another order. */
function headingsOf({ columns }: { columns: string[] }): string {
  return columns.every((name) => /^Coluna \d+$/.test(name)) ? '' : JSON.stringify(columns)
}

interface Options {
  /** The run, or the assay of the one to make. Null calls the reading off. */
  destination(): Promise<Load | null>
  onLoaded(run: string): Promise<unknown>
}

export function useInstrumentFile({ destination, onLoaded }: Options) {
  const known = useKnownColumns()
  const [pending, setPending] = useState(false)
  const [error, setError] = useState<unknown>(null)
  const [pasting, setPasting] = useState(false)
  const [asked, setAsked] = useState<{ question: Question; attempt: Attempt; rest: Source[] } | null>(null)
  const headings = useRef('')
  /** Since the page opened, so that a plate's other channels are not asked about. */
  const learnt = useRef<NonNullable<typeof known.initial>>({})

  /** The `rest` are the same plate's other channels. They stop at the first that is not taken. */
  async function send(attempt: Attempt, rest: Source[]): Promise<unknown> {
    const { run, question } = await call('runFiles.load', attempt)
    setPasting(false)
    setAsked(question && { question, attempt, rest })
    if (question?.ask === 'columns') {
      headings.current = headingsOf(question)
      const columns =
        attempt.cq_column === undefined && { ...known.initial, ...learnt.current }[headings.current]
      if (columns) return send({ ...attempt, ...columns }, rest)
    }
    if (!run) return undefined
    const columns = columnsSchema.safeParse(attempt).data
    if (columns && headings.current) {
      learnt.current[headings.current] = columns
      known.save({ ...known.initial, ...learnt.current })
    }
    const [source, ...others] = rest
    if (!source) return onLoaded(run)
    return send({ run, source, afterOthers: true }, others).catch((error: unknown) => {
      notifyError(error, 'Um dos arquivos não foi lido')
      return onLoaded(run)
    })
  }

  function work(task: () => Promise<unknown>): void {
    if (pending) return
    setPending(true)
    setError(null)
    task()
      .catch(setError)
      .finally(() => setPending(false))
  }

  const read = (sources: () => Promise<Source[]>) =>
    work(async () => {
      const [source, ...rest] = await sources()
      const load = source && (await destination())
      return source && load ? send({ ...load, source }, rest) : setPasting(false)
    })

  const close = () => {
    if (asked?.attempt.afterOthers && asked.attempt.run) void onLoaded(asked.attempt.run)
    setAsked(null)
    setPasting(false)
    setError(null)
  }
  const errors = fieldErrors(error)
  const dialog = { pending, error: Object.values(errors).join('\n') || error, onClose: close }
  return {
    pending,
    /** Of the details of a run that the file was to make. */
    errors,
    choose: () =>
      read(async () => {
        const file = await call('runFiles.choose')
        return file ? [{ fileId: file.id }] : []
      }),
    drop: (files: File[]) =>
      read(() => Promise.all(files.map(async (file) => ({ fileId: (await droppedFile(file)).id })))),
    paste() {
      setError(null)
      setPasting(true)
    },
    feedback: asked ? (
      <QuestionDialog
        key={asked.question.ask}
        question={asked.question}
        onAnswer={(answer) => work(() => send({ ...asked.attempt, ...answer }, asked.rest))}
        {...dialog}
      />
    ) : pasting ? (
      <PasteDialog onPaste={(text) => read(() => Promise.resolve([{ text }]))} {...dialog} />
    ) : (
      <ErrorAlert
        error={dialog.error}
        title="O arquivo não foi lido"
        withCloseButton
        closeButtonLabel="Fechar"
        onClose={close}
      />
    ),
  }
}

type InstrumentFile = ReturnType<typeof useInstrumentFile>

export function FileButtons({ file, ...button }: { file: InstrumentFile } & ButtonProps) {
  return (
    <>
      <Button variant="default" disabled={button.disabled || file.pending} onClick={file.paste}>
        Colar tabela
      </Button>
      <Button
        leftSection={<IconFileImport size={16} />}
        loading={file.pending}
        onClick={file.choose}
        {...button}
      >
        Ler arquivo
      </Button>
    </>
  )
}

/** The whole page takes the drop. */
export function FileZone({ file, children }: { file: InstrumentFile | null; children: ReactNode }) {
  const [isOver, setOver] = useState(false)
  function onDrag(event: DragEvent): void {
    if (!file || !event.dataTransfer.types.includes('Files')) return
    event.preventDefault()
    setOver(event.type === 'dragover')
    if (event.type === 'drop') file.drop([...event.dataTransfer.files])
  }
  return (
    <div
      className={classes.drop}
      data-over={isOver || undefined}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      {children}
    </div>
  )
}
