import { type Migration, runScript } from './migration.ts'

/** They are filled when the list is rebuilt. */
const script = (clustered: string) => `
create table tallies (
  kind $key not null, key $key not null, detail $key not null, owner_id integer not null, n integer not null,
  primary key (kind, key, detail, owner_id)
) ${clustered};
create index tallies_spent on tallies (n) where n = 0;

create table map_tallies (
  cell integer not null, owner_id integer not null, n integer not null, approximate integer not null,
  unsampled integer not null, positivo integer not null, inconclusivo integer not null, negativo integer not null,
  sem_teste integer not null, latitudes $bigint not null, longitudes $bigint not null,
  south $real, west $real, north $real, east $real, primary key (cell, owner_id)
) ${clustered};

alter table records add column tally_round integer not null default 0;
alter table records add column map_cell integer not null default 0;
alter table records add column categories text not null default '';
alter table records add column permit_uses text not null default '';
create index records_map on records (map_cell, owner_id);
create index records_animal on records (animal) where animal <> cast(host_id as text);

insert into counters (name, value) values ('tally_round', 1);
`

export const tallies: Migration = {
  main: (tx) => runScript(tx, script(tx.dialect === 'sqlite' ? 'without rowid' : '')),
}
