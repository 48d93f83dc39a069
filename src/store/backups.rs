//! Making a backup and checking it. A SQLite file is copied, and a Postgres database is exported.

use std::{
    io::{self, BufWriter},
    path::{Path, PathBuf},
};

use super::{
    Address, Head, Opening, Store, SystemError, Unfinished, audit, export,
    owner_only_files::create_private_folder,
};

/// A backup that has just been made and checked.
pub struct CheckedBackup {
    pub file: PathBuf,
    pub leagues: Vec<Head>,
    /// The errors of the leagues that were already damaged. A copy includes those leagues as they were, and an
    /// export leaves them out.
    pub damage: Vec<SystemError>,
}

impl Store {
    /// Makes a consistent backup, even while writes go on, and checks every league's log in it. The folder must
    /// exist, and the file must not.
    pub async fn back_up(&self, name: &Path) -> Result<CheckedBackup, SystemError> {
        let file = Unfinished::database(name)?;
        let backup = self.back_up_into(&file).await?;
        file.finish().map(|()| backup)
    }

    /// Makes a backup as `back_up` does, for a caller that decides afterward whether the file gets its final
    /// name.
    pub async fn back_up_into(&self, file: &Unfinished) -> Result<CheckedBackup, SystemError> {
        self.check_in_place()?;
        if self.sqlite().is_some() { self.copy_into(file, true).await } else { self.export_into(file).await }
    }

    /// Copies the database before an upgrade. The copy gets only SQLite's own check, because its tables have an
    /// older schema.
    pub(super) async fn back_up_before_upgrade(&self) -> Result<(), SystemError> {
        let Some(backups) = self.address.backups_beside() else { return Ok(()) };
        let copied = async {
            create_private_folder(&backups.folder)?;
            let file = Unfinished::database(&backups.now("-before-upgrade"))?;
            self.copy_into(&file, false).await?;
            file.finish()
        };
        copied
            .await
            .map_err(|fault| fault.during("the database must be backed up before it is upgraded, but"))
    }

    async fn copy_into(&self, file: &Unfinished, audit_logs: bool) -> Result<CheckedBackup, SystemError> {
        let (_, readers) =
            self.sqlite().ok_or_else(|| SystemError::internal("only a SQLite file can be copied"))?;
        file.fill_from(readers).await?;
        let copy = Self::connect(&Address::File(file.path()), Opening::Untouched)?;
        let checked = copy.check_copy(file.name(), audit_logs).await;
        copy.close().await;
        checked.map_err(|fault| fault.during("no backup was kept, because"))
    }

    /// Checks a copy. Problems in the views are ignored, because a rebuild fixes them.
    async fn check_copy(&self, name: &Path, audit_logs: bool) -> Result<CheckedBackup, SystemError> {
        let mut tx = self.read().await?;
        audit::check_file(&mut tx).await?;
        let leagues = if audit_logs { tx.leagues().await? } else { Vec::new() };
        let mut damage = Vec::new();
        for head in &leagues {
            match audit::audit(&mut tx, head, |_| {}).await {
                Err(fault) if fault.is_damage() => damage.push(fault.of_league(&head.name)),
                audited => drop(audited?),
            }
        }
        tx.commit().await.map(|()| CheckedBackup { file: name.into(), leagues, damage })
    }

    /// Exports all the sound leagues. An export can't hold a damaged league, so such a league is left out
    /// rather than preventing the others from being saved.
    pub async fn export_into(&self, file: &Unfinished) -> Result<CheckedBackup, SystemError> {
        let mut tx = self.read().await?;
        let all = tx.leagues().await?;
        let backup = |leagues, damage| CheckedBackup { file: file.name().into(), leagues, damage };
        let whole = export::export(&mut tx, &all, &mut BufWriter::new(file.create()?), |_| {}).await;
        match whole {
            Err(fault) if fault.is_damage() => {}
            exported => return exported.map(|()| backup(all, Vec::new())),
        }
        let mut sound = Vec::new();
        let mut damage = Vec::new();
        for head in all {
            match export::export(&mut tx, std::slice::from_ref(&head), &mut io::sink(), |_| {}).await {
                Ok(()) => sound.push(head),
                Err(fault) if fault.is_damage() => damage.push(fault),
                Err(fault) => return Err(fault),
            }
        }
        export::export(&mut tx, &sound, &mut BufWriter::new(file.create()?), |_| {}).await?;
        Ok(backup(sound, damage))
    }
}
