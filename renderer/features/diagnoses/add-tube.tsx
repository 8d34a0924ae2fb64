import { Button, Group, Text } from '@mantine/core'
import { Mutex } from 'async-mutex'
import { useEffect, useRef, useState } from 'react'
import { errorMessage } from '../../../electron/domain/app-error.ts'
import { call } from '../../ui/call.ts'
import { ScanField } from '../../ui/scan-field.tsx'
import type { TestRun } from './use-test-run.ts'

/** Takes scanned, typed or pasted codes. They are looked up in the order given, which is the plate's. */
export function AddTube({ run }: { run: TestRun }) {
  const { typedCode: text, typeCode: setText, leftOut: problems, setLeftOut: setProblems } = run
  const [queue] = useState(() => new Mutex())
  const lines = useRef(run.tests)
  useEffect(() => {
    lines.current = run.tests
  }, [run.tests])

  async function lookUp(code: string) {
    const outcome = await call('diagnoses.findTargets', { code: code.slice(0, 200) }).then(
      (found) => run.add(code, found, lines.current),
      (error: unknown) => `"${code}": ${errorMessage(error)}`,
    )
    if (typeof outcome === 'string')
      setProblems((all) => [...all.filter((other) => other !== outcome), outcome])
    else lines.current = [...lines.current, outcome]
    run.setWaiting((count) => count - 1)
  }

  function add(codes: string) {
    const list = codes
      .split(/[\n\r\t]+/)
      .map((line) => line.trim())
      .filter(Boolean)
    run.setWaiting((count) => count + list.length)
    for (const code of list) void queue.runExclusive(() => lookUp(code))
  }

  return (
    <>
      <Group gap="xs" align="flex-start">
        <ScanField
          w={460}
          aria-label="Código do tubo"
          placeholder="Leia o código, digite-o ou cole uma lista"
          data-path="tests"
          error={run.fields.errors.tests}
          value={text}
          onChange={setText}
          onScan={add}
          onPaste={(event) => {
            const pasted = event.clipboardData.getData('text')
            if (!/[\n\t]/.test(pasted)) return
            event.preventDefault()
            add(pasted)
          }}
        />
        <Button
          variant="default"
          onClick={() => {
            setText('')
            add(text)
          }}
        >
          Adicionar
        </Button>
        {run.waiting > 1 && (
          <Text size="sm" c="dimmed" pt={8}>
            Conferindo {run.waiting} códigos...
          </Text>
        )}
      </Group>
      <div role="status">
        {problems.map((problem) => (
          <Text key={problem} size="sm" c="red" mt={4}>
            {problem}
          </Text>
        ))}
      </div>
      {problems.length > 0 && (
        <Button size="compact-xs" variant="subtle" onClick={() => setProblems([])}>
          Limpar avisos
        </Button>
      )}
    </>
  )
}
