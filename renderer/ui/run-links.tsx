import { Anchor } from '@mantine/core'
import { Link } from 'react-router-dom'
import type { Diagnosis } from '../../electron/domain/diagnoses/schemas.ts'
import { useCapability } from './app-state.ts'

/** A navigation to it may carry `{ subjects }` or `{ record_ids }`, as `runs.find` takes them, and an `assay`. */
export const NEW_RUN = '/corridas/nova'

/** Tests that were typed or imported have only their run's name. */
export function runLink({ uuid, name }: { uuid: string | null; name?: string | null }): string {
  return uuid ? `/corridas/${uuid}` : `/corridas/lancadas/testes?${new URLSearchParams({ nome: name ?? '' })}`
}

/** The state of a navigation to `NEW_RUN` that lays these tubes out, in this order. */
export function withTubes(tubes: readonly { id: number | null }[]) {
  return { subjects: tubes.flatMap(({ id }) => (id === null ? [] : { kind: 'tube' as const, id })) }
}

/** From a test to its run. Only an owner has one to go to. */
export function RunLink({ test: { run, run_uuid, is_owner } }: { test: Diagnosis }) {
  if (!useCapability('runs') || !is_owner || !(run ?? run_uuid)) return null
  return (
    <Anchor component={Link} size="xs" to={runLink({ uuid: run_uuid, name: run })}>
      Ver a corrida
    </Anchor>
  )
}
