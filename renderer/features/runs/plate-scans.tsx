import { Alert, Button, Stack, Text } from '@mantine/core'
import { Mutex } from 'async-mutex'
import { useRef, useState } from 'react'
import { errorMessage } from '../../../electron/domain/app-error.ts'
import { listSome } from '../../../electron/domain/runs/layout.ts'
import { call } from '../../ui/call.ts'
import { counted } from '../../ui/format.ts'
import { ScanField } from '../../ui/scan-field.tsx'
import type { PlateEditing } from './use-plate.ts'

interface Halt {
  reason: string
  ignored: string[]
}

/** A code that is refused stops the scans after it: they would each land one well away from where their tube is pipetted. */
export function PlateScans({ editing, onBusy }: { editing: PlateEditing; onBusy(change: number): void }) {
  const [typed, setTyped] = useState('')
  const [queue] = useState(() => new Mutex())
  const [done, setDone] = useState('')
  const [halt, showHalt] = useState<Halt | null>(null)
  const halted = useRef<Halt | null>(null)
  const field = useRef<HTMLInputElement>(null)

  function setHalt(next: Halt | null): void {
    halted.current = next
    showHalt(next)
  }

  async function lay(codes: string[]): Promise<void> {
    if (halted.current) return setHalt({ ...halted.current, ignored: [...halted.current.ignored, ...codes] })
    const { results, refused } = await call('runs.find', { codes }).catch((error: unknown) => ({
      results: [],
      refused: [`"${listSome(codes, 3)}": ${errorMessage(error)}`],
    }))
    const reason = refused.slice(0, 3).join(' ') || editing.refusalOf(results)
    if (reason)
      return setHalt({
        reason: codes.length > 1 ? `Nenhum código da lista entrou. ${reason}` : reason,
        ignored: [],
      })
    const wells = listSome(editing.add(results), 3)
    setDone(`${results.length > 1 ? counted(results.length, 'tubo') : results[0]?.label} em ${wells}.`)
  }

  function scan(text: string): void {
    const codes = text.split(/[\n\r\t]+/).flatMap((line) => line.trim().slice(0, 200) || [])
    if (codes.length === 0) return
    onBusy(1)
    void queue.runExclusive(() => lay(codes)).finally(() => onBusy(-1))
  }

  return (
    <Stack gap={4}>
      <ScanField
        ref={field}
        label={editing.next ? `Próximo tubo: poço ${editing.next}` : 'Não há poço livre'}
        placeholder="Leia o código, ou cole uma lista"
        value={typed}
        onChange={setTyped}
        onScan={scan}
        onPaste={(event) => {
          const pasted = event.clipboardData.getData('text')
          if (!/[\n\t]/.test(pasted)) return
          event.preventDefault()
          scan(pasted)
        }}
      />
      {halt ? (
        <Alert color="red" p="xs" title="Leitura interrompida" style={{ overflowWrap: 'anywhere' }}>
          <Text size="sm">{halt.reason}</Text>
          {halt.ignored.length > 0 && <Text size="sm">Também não entraram: {listSome(halt.ignored)}.</Text>}
          <Button
            size="xs"
            mt={6}
            onClick={() => {
              setHalt(null)
              setDone('')
              field.current?.focus()
            }}
          >
            Continuar a leitura
          </Button>
        </Alert>
      ) : (
        <Text role="status" size="xs" c="forest" mih={17}>
          {done}
        </Text>
      )}
    </Stack>
  )
}
