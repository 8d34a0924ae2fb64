/* What a busy workstation does, and the check that none of it was lost. */
import assert from 'node:assert/strict'
import { ALIQUOT, DIAGNOSIS, HOST, SAMPLE } from '../support/records.ts'

const ID_COLUMNS = {
  hosts: 'catalog_number',
  samples: 'material_sample_id',
  aliquots: 'uuid',
  diagnoses: 'diagnostico_id',
}

/** Deposits, edits and reads with no pause. `request(method, path, body)` gives a reply's body, or throws. */
export async function work(request, number, sharedHost, deadline) {
  const done = {
    read: [],
    write: [],
    errors: [],
    edits: [],
    hosts: [],
    samples: [],
    aliquots: [],
    diagnoses: [],
  }
  async function send(method, path, body?) {
    const began = performance.now()
    const reply = await request(method, path, body)
    done[method === 'GET' ? 'read' : 'write'].push(performance.now() - began)
    return reply
  }
  for (let turn = 0; Date.now() < deadline; turn++) {
    try {
      const host = await send('POST', '/api/hospedeiros/', {
        ...HOST,
        other_catalog_numbers: `W${number}-${turn}`,
      })
      done.hosts.push(host.catalog_number)
      // Every other sample goes to one host that all share, where the workstations race for the next number.
      const sample = await send('POST', '/api/amostras/', {
        ...SAMPLE,
        hospedeiro: turn % 2 ? sharedHost.id : host.id,
      })
      done.samples.push(sample.material_sample_id)
      const aliquot = await send('POST', '/api/aliquotas/', {
        ...ALIQUOT,
        material_sample_id_input: sample.material_sample_id,
      })
      done.aliquots.push(aliquot.uuid)
      const test = await send('POST', '/api/diagnostics/diagnosticos/', {
        ...DIAGNOSIS,
        aliquota_id_input: aliquot.id,
      })
      done.diagnoses.push(test.diagnostico_id)
      const { version } = await send('GET', `/api/hospedeiros/${host.id}/`)
      await send('PUT', `/api/hospedeiros/${host.id}/`, { version, notes: `editado por ${number}` })
      done.edits.push([host.id, `editado por ${number}`])
      assert.equal((await send('GET', `/api/registros/${sample.id}/detalhes/`)).diagnosticos.length, 1)
      await send('GET', '/api/registros/?page=1&page_size=50')
      await send('GET', `/api/registros/?search=${host.catalog_number}`)
    } catch (error) {
      done.errors.push(error.message)
    }
  }
  return done
}

function describe(durations) {
  const at = (share) =>
    Math.round(durations.toSorted((a, b) => a - b)[Math.floor((durations.length - 1) * share)])
  return `${durations.length} (median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, slowest ${at(1)} ms)`
}

/** Prints the times of what each `work` gave, and throws on an error, a lost write or a repeated id. */
export async function requireSoundWork(db, results, sharedHost) {
  const all = (name) => results.flatMap((done) => done[name])
  console.log(`writes: ${describe(all('write'))}\nreads:  ${describe(all('read'))}`)
  assert.deepEqual(all('errors').slice(0, 10), [], `${all('errors').length} errors`)
  for (const [table, column] of Object.entries(ID_COLUMNS)) {
    const ids = [...all(table), ...(table === 'hosts' ? [sharedHost.catalog_number] : [])]
    assert.equal(new Set(ids).size, ids.length, `an id of ${table} was given twice`)
    const stored = await db.selectFrom(table).select(`${column} as id`).execute()
    assert.deepEqual(
      stored.map(({ id }) => id).sort(),
      ids.toSorted(),
      `${table} differ from what was acknowledged`,
    )
  }
  const notes = new Map(
    (await db.selectFrom('hosts').select(['id', 'notes']).execute()).map((host) => [host.id, host.notes]),
  )
  for (const [id, text] of all('edits')) assert.equal(notes.get(id), text, 'an edit was lost')
  console.log('No error, lost write or repeated id.')
}
