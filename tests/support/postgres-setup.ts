import { startPostgres } from './postgres.ts'

export default async function setup() {
  const cluster = await startPostgres()
  process.env.BIONABIO_TEST_POSTGRES = cluster.url
  return cluster.stop
}
