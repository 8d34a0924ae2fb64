import { useQueryClient } from '@tanstack/react-query'
import { Mutex } from 'async-mutex'
import { useEffect, useRef, useState } from 'react'
import { errorMessage } from '../../../electron/domain/app-error.ts'
import { boxKey } from '../../../electron/domain/catalogue/identifiers.ts'
import { describePlace, nextFreePosition } from '../../../electron/domain/tubes/grid.ts'
import type { BoxAddress, BoxContents, Tube } from '../../../electron/domain/tubes/schemas.ts'
import { call } from '../../ui/call.ts'
import { notifyError } from '../../ui/notify.tsx'
import { useInvalidate } from '../../ui/use-call.ts'
import { TUBE_READS } from './links.ts'

function takenIn({ tubes }: BoxContents): Set<string | null> {
  return new Set(tubes.map((tube) => tube.box_position))
}

/** The one aliquot that a code stands for, or why it cannot be placed. */
function chooseTube(code: string, found: Tube[]): (Tube & { id: number }) | string {
  const [tube, another] = found.filter((it) => it.is_owner && !it.in_bin)
  if (found.length === 0) return `Nenhum tubo tem o código "${code}".`
  if (!tube)
    return found.some((it) => it.is_owner)
      ? `O registro de "${code}" está na lixeira.`
      : `"${code}" é de outra pessoa. Apenas o responsável guarda o tubo.`
  if (another) return `"${code}" vale para mais de um tubo. Leia a etiqueta da alíquota.`
  return tube.id === null
    ? `"${code}" é uma amostra sem alíquotas. Cadastre uma alíquota para guardá-la.`
    : { ...tube, id: tube.id }
}

/**
 * Puts each scanned tube at the highlighted position, in the order scanned. After a failure it takes no more scans until
 * the person resumes: each later tube would be recorded one position away from where they put it.
 */
export function useBoxFilling(address: BoxAddress, contents: BoxContents, opening: string | null) {
  const client = useQueryClient()
  const invalidate = useInvalidate()
  const [selected, setSelected] = useState(() => opening ?? nextFreePosition(contents.box, takenIn(contents)))
  const [done, setDone] = useState<string | null>(null)
  const [halt, setHalt] = useState<{ reason: string; ignored: string[] } | null>(null)
  const line = useRef({ queue: new Mutex(), cursor: selected, halted: false, closed: false, filling: false })
  useEffect(() => {
    const state = line.current
    state.closed = false
    return () => void (state.closed = true)
  }, [])

  function select(position: string | null): void {
    line.current.cursor = position
    setSelected(position)
    setDone(null)
  }

  async function place(code: string): Promise<string | null> {
    const tube = chooseTube(code, await call('tubes.find', { code }))
    if (typeof tube === 'string') return tube
    const { cursor, filling } = line.current
    if (tube.box_position && boxKey(tube) === boxKey(address)) {
      // Amid a filling the person may have put it at the cursor, and the next tube would be one position off.
      if (filling && tube.box_position !== cursor)
        return `${tube.code} já está nesta caixa, em ${tube.box_position}.`
      setDone(`${tube.code} é desta caixa: posição ${tube.box_position}.`)
      return null
    }
    if (!cursor) return 'A caixa está cheia.'
    await call('tubes.act', {
      action: 'place',
      ...address,
      box_position: cursor,
      id: tube.id,
      version: tube.version,
    })
    line.current.filling = true
    const now = await call('tubes.box', address)
    client.setQueryData(['tubes.box', address], now)
    void invalidate(...TUBE_READS.filter((prefix) => prefix !== 'tubes.'), 'tubes.boxes', 'tubes.list')
    select(nextFreePosition(now.box, takenIn(now), cursor))
    setDone(
      `${tube.code} guardado em ${cursor}${tube.box_position ? `, vindo de ${describePlace(tube)}` : ''}.`,
    )
    return null
  }

  function scan(code: string): void {
    void line.current.queue.runExclusive(async () => {
      // Scans still in line when the person leaves the box have no alert to show in.
      if (line.current.halted && line.current.closed) return notifyError(`"${code}"`, 'Tubo não guardado')
      if (line.current.halted)
        return setHalt((earlier) => earlier && { ...earlier, ignored: [...earlier.ignored, code] })
      const reason = await place(code).catch((error: unknown) => `"${code}": ${errorMessage(error)}`)
      if (!reason) return
      line.current.halted = true
      if (line.current.closed) notifyError(reason, 'Tubo não guardado')
      setHalt({ reason, ignored: [] })
      void invalidate('tubes.')
    })
  }

  function resume(): void {
    line.current.halted = false
    setHalt(null)
    setDone(null)
  }

  return { selected, select, scan, done, halt, resume }
}
