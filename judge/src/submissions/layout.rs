//! The first step: whose files these are.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::archives::Unpacked;
use super::download::{Download, Namesakes, is_download};
use super::item::{Item, Kind, MOST_DEPTH};
use super::lms::Site;
use super::modules::is_unit_test;
use super::people::{Context, Signed};
use super::sections::{is_class, only_member};
use super::upload::{Form, Left, Owner, Upload};
use crate::disk::spelled_out;
use crate::model::{Error, Reason, Result};
use crate::text::file_name;

#[derive(Default)]
pub struct Layout {
    pub uploads: Vec<Upload>,
    pub left: Vec<Left>,
}

struct Reader<'a, 'z> {
    context: Context<'a>,
    archives: &'z mut Unpacked<'a>,
    layout: Layout,
    namesakes: Namesakes,
    /// The place of the folder that is being read, if the user gave several paths.
    one_of_several: Option<usize>,
}

/// `paths` are those of the command line.
pub fn read<'a>(
    paths: &[PathBuf],
    context: Context<'a>,
    archives: &mut Unpacked<'a>,
) -> Result<Layout> {
    let (layout, namesakes) = Default::default();
    let mut reader = Reader { context, archives, layout, namesakes, one_of_several: None };
    let (mut seen, mut downloads) = (BTreeSet::new(), BTreeMap::<_, Vec<_>>::new());
    for (number, path) in paths.iter().enumerate() {
        let (item, place) = (Item::given(path)?, spelled_out(path)?);
        reader.one_of_several = (paths.len() > 1 && item.is_container()).then_some(number);
        // A class's own archive may have a name like one of Canvas's.
        let may_be_class = item.is_archive() && paths.len() == 1;
        if !seen.insert(place.clone()) {
            continue;
        } else if item.site_name().is_some_and(|name| name.site != Site::Canvas || !may_be_class) {
            downloads.entry(place.with_file_name("")).or_default().push(item);
        } else if item.is_archive() {
            let folder = reader.archives.unpack(&item, None)?;
            reader.add_folder(&folder, &place.with_file_name(&folder.name), None)?;
        } else if item.kind == Kind::Folder {
            reader.add_folder(&item, &place, None)?;
        } else {
            reader.add_lone(item, &place, paths.len() > 1)?;
        }
    }
    for (folder, items) in downloads {
        let problem = reader.problem_of_class(&file_name(&folder), None);
        reader.add_download(items, problem)?;
    }
    let Reader { mut layout, namesakes, .. } = reader;
    let owners = layout.uploads.iter_mut().map(|upload| &mut upload.owner);
    for owner in owners.chain(layout.left.iter_mut().flat_map(|left| &mut left.owner)) {
        namesakes.tell_apart(owner);
    }
    Ok(layout)
}

impl<'a> Reader<'a, '_> {
    fn add_lone(&mut self, file: Item, place: &Path, among_strangers: bool) -> Result<()> {
        let matcher = self.context.matcher;
        let named = || matcher.of_place(place)?.ok_or_else(|| matcher.unmatched(&file.shown));
        match matcher.chosen_slug().map_or_else(named, Ok) {
            Ok(problem) => {
                let owner = self.owner_at(&file, place, Some(problem));
                self.add_file(file, owner, problem, among_strangers);
            }
            Err(error) if !among_strangers => return Err(error),
            Err(error) if self.context.may_be_work(&file) => {
                self.leave(file, None, Reason::Trouble(error))
            }
            Err(_) => self.leave(file, None, Reason::NoProgram),
        }
        Ok(())
    }

    /// A class, or one author's own folder. `outer` is the problem that a folder around it names.
    fn add_folder(&mut self, folder: &Item, place: &Path, outer: Option<&'a str>) -> Result<()> {
        let (context, items) = (self.context, folder.children()?);
        let problem = self.problem_of_class(&folder.name, outer);
        // People often zip a folder rather than what it holds, and unzip a download into a new folder.
        if let [only] = &items[..]
            && only.kind == Kind::Folder
            && only.site_name().is_none()
            && !(context.is_student)(&folder.name)
            && (folder.is_unpacked() || is_download(&only.children()?))
        {
            // Of several archives, each is named after its author or its section.
            let inner =
                if self.one_of_several.is_some() { place.into() } else { place.join(&only.name) };
            return self.add_folder(only, &inner, problem);
        }
        if is_class(folder, &items, problem.is_some(), context) {
            match only_member(folder, &items, context).filter(|_| self.one_of_several.is_some()) {
                Some(member) => self.leave(folder.clone(), None, Reason::AuthorOrClass(member)),
                None => self.add_class(items, problem)?,
            }
            return Ok(());
        }
        // `Ada Knight/rooms.py` shows that its folder is not named after a problem.
        let named: Vec<_> = items.iter().filter_map(|item| context.named(item.stem())).collect();
        let own = context.matcher.of_place(place).unwrap_or_default();
        let problem = problem.or(own.filter(|own| named.iter().all(|named| named.slug == *own)));
        let folder = Item { name: file_name(place), ..folder.clone() };
        let owner = self.owner_at(&folder, place, problem);
        self.add_own_folder(folder, owner, Form::Given, problem);
        Ok(())
    }

    fn add_class(&mut self, items: Vec<Item>, problem: Option<&'a str>) -> Result<()> {
        let (context, items) = (self.context, self.add_download(items, problem)?);
        // `ana_knight` may be only a person's name, unless most of the others are like it.
        let work = items.iter().filter(|item| context.may_be_work(item));
        let signed: Vec<_> = work.clone().filter_map(|item| context.signed(item)).collect();
        let are_signed = 2 * signed.len() > work.count()
            && problem.is_none_or(|slug| signed.iter().any(|signed| signed.slug == slug));
        for item in items {
            let needs_signature = problem.is_none() && !item.is_container();
            let is_signed = |signed: &Signed| {
                are_signed || needs_signature || (context.is_student)(&signed.person)
            };
            let (name, problem) = match context.signed(&item).filter(is_signed) {
                Some(Signed { person, slug }) => (person, Some(slug)),
                None => (item.stem().to_owned(), problem),
            };
            self.add_member(item, Owner::named(name), problem)?;
        }
        Ok(())
    }

    /// One of the files and folders at the top of a class.
    fn add_member(&mut self, item: Item, owner: Owner, problem: Option<&'a str>) -> Result<()> {
        let context = self.context;
        if item.kind == Kind::Folder && !(context.is_student)(&owner.name) {
            let inside = item.children().unwrap_or_default();
            if inside.iter().any(|member| context.is_students(member)) {
                return self.add_class(inside, self.problem_of_class(&item.name, problem));
            }
        }
        if item.is_container() {
            self.add_own_folder(item, owner, Form::InClass, problem);
            return Ok(());
        }
        let is_test = is_unit_test(item.name.as_ref(), context.matcher);
        let is_nobodys =
            (is_test || context.is_unsigned(&item)) && !(context.is_student)(&owner.name);
        let reason = match (problem, context.matcher.in_name(item.stem())) {
            (Some(problem), _) if !is_nobodys => {
                self.add_file(item, owner, problem, true);
                return Ok(());
            }
            _ if item.kind == Kind::Link => Reason::Trouble(item.link_out()),
            _ if !context.may_be_work(&item) => Reason::NoProgram,
            _ if is_nobodys => Reason::NoAuthor,
            (_, Err(error)) => Reason::Trouble(error),
            _ => Reason::FlatFolder,
        };
        self.leave(item, None, reason);
        Ok(())
    }

    /// Adds those of `items` that a course site has named or lists, and gives back the others.
    fn add_download(&mut self, items: Vec<Item>, problem: Option<&str>) -> Result<Vec<Item>> {
        let download = Download::read(items, self.context, &mut self.namesakes)?;
        self.layout.left.extend(download.left);
        for (owner, items) in download.attempts {
            self.add_upload(items, owner, Form::Site, problem);
        }
        Ok(download.others)
    }

    fn add_file(&mut self, file: Item, owner: Owner, problem: &str, among_strangers: bool) {
        let file = Item { path: file.name.clone().into(), ..file };
        self.add_upload(vec![file], owner, Form::File { among_strangers }, Some(problem));
    }

    /// If the folder's name has its problem's, the files lie in a folder of that name.
    fn add_own_folder(&mut self, folder: Item, owner: Owner, form: Form, problem: Option<&str>) {
        let named = self.context.named(folder.stem()).map(|named| named.slug);
        let top = named.filter(|_| named == problem && folder.stem() != owner.name);
        let folder = Item { path: top.unwrap_or_default().into(), ..folder };
        self.add_upload(vec![folder], owner, form, problem);
    }

    fn add_upload(
        &mut self,
        mut pending: Vec<Item>,
        owner: Owner,
        form: Form,
        problem: Option<&str>,
    ) {
        let (mut files, mut folders) = (BTreeMap::new(), BTreeMap::new());
        while let Some(mut item) = pending.pop() {
            if !item.is_container() {
                // A site may hand out two files of one name.
                if files.contains_key(&item.path) {
                    item.path = Path::new(&format!("({})", files.len())).join(&item.path);
                }
                files.insert(item.path.clone(), item);
                continue;
            }
            match self.open(&item, &owner) {
                Ok(inside) if inside.is_empty() => self.leave(item, Some(&owner), Reason::Empty),
                Ok(inside) => {
                    pending.extend(inside.into_iter().map(Item::following_own_link));
                    folders.insert(item.path.clone(), item);
                }
                Err(error) => self.leave(item, Some(&owner), Reason::Trouble(error)),
            }
        }
        let problem = problem.map(String::from);
        let is_known =
            [Form::Site, Form::Given].contains(&form) || (self.context.is_student)(&owner.name);
        let class = self.one_of_several.filter(|_| !is_known);
        self.layout.uploads.push(Upload { owner, form, class, files, folders, problem });
    }

    fn open(&mut self, container: &Item, owner: &Owner) -> Result<Vec<Item>> {
        if container.path.iter().count() > MOST_DEPTH {
            return Err(Error::new(format!("it lies more than {MOST_DEPTH} folders deep")));
        }
        if container.is_archive() {
            self.archives.unpack(container, Some(owner))?.children()
        } else {
            container.children()
        }
    }

    fn problem_of_class(&self, name: &str, outer: Option<&'a str>) -> Option<&'a str> {
        let matcher = self.context.matcher;
        matcher.chosen_slug().or(matcher.exactly(name).unwrap_or_default()).or(outer)
    }

    /// The author of a file or a folder that the user gave.
    fn owner_at(&self, item: &Item, place: &Path, problem: Option<&str>) -> Owner {
        let signed = self.context.signed(item).filter(|signed| Some(signed.slug) == problem);
        let own = signed.map_or(item.stem().into(), |signed| signed.person);
        let names = [own].into_iter().chain(place.ancestors().skip(1).map(file_name));
        Owner::named(self.context.first_person(names, problem))
    }

    fn leave(&mut self, item: Item, owner: Option<&Owner>, reason: Reason) {
        self.layout.left.push(Left { item, owner: owner.cloned(), reason });
    }
}
