"""Every sentence that the checker says, in English. A pair is a singular and a plural.

Each entry is whole sentences with named placeholders, so that it can be a gettext message as it is.
`{program}` is `terraform` or `tofu`.
"""

CATALOGUE: dict[str, str | tuple[str, str]] = {
    "busy": "Your command is still working on the state. Let it end, or answer its question.",
    "overtaken": "You are already past this step, so it counts as done.",
    "hidden.left_out": "This step also has hidden checks. They were left out, because a class is "
    "still working on this lesson.",
    "hidden.pass": "A hidden check passed.",
    "hidden.fail": "A hidden check failed.",
    "hidden.busy": "A hidden check is waiting for your command to end.",
    "hidden.error": "A hidden check could not be run. This is not your mistake.",
    # Our faults
    "error.gone": "The sandbox has ended, so the step could not be checked.",
    "error.cloud": "The practice cloud has stopped. This is not your mistake.",
    "error.sandbox": "The check could not be run. This is not your mistake. {detail}",
    "error.internal": "The checker went wrong. This is not your mistake.",
    "error.worker": "A part of the checker stopped. This is not your mistake. Check again.",
    "error.crash": "The checker's own run of `{program}` crashed, perhaps for lack of memory. "
    "This is not your mistake. Check again.",
    "error.timeout": "The checker's own run of `{program}` took more than {seconds} seconds. "
    "Check again.",
    "error.refused_call": "The lesson asks for `{call}`, which could not be called. "
    "This is not your mistake. {detail}",
    "error.no_docker": "The lesson asks Docker, and its sandbox has no Docker daemon. "
    "This is not your mistake.",
    "error.undefined": "The lesson uses the value `{name}`, which no check has remembered. "
    "This is not your mistake.",
    "error.parser": "The checker can't read line {line} of `{file}`, although it is valid. "
    "This is not your mistake, but writing that line another way will get round it.",
    # Failures that no edit undoes
    "stuck.call": "A call to the cloud can't be taken back by editing your files.",
    "stuck.object": "Something that you made in an earlier step has been destroyed or replaced, "
    "and a new one would not be the same.",
    "stuck.applied": "The change has been applied already, so the plan that this step is about "
    "can't be seen any more.",
    "stuck.succeeded": "The apply has gone through, so the failure that this step is about may not "
    "happen again.",
    "stuck.state": "The state is lost or damaged, so `{program}` no longer knows what it made.",
    # Limits
    "limit.file": "`{file}` can't be checked, because your home folder holds too much. "
    "Delete large files that you don't need.",
    "limit.configuration": "Your configuration is too large or too involved to check. "
    "Keep it under {kibibytes} KiB.",
    "limit.nesting": "`{file}` is nested too deeply to check. Make it simpler.",
    "limit.output": "Your plan or state is too large or too deeply nested to check.",
    "limit.pattern": "A value of yours takes too long to compare with what this step needs. "
    "Make it shorter.",
    "limit.body": "The answer from {url} is larger than 1 MiB, which is too large to check.",
    # Expected and found
    "value.equals": "`{path}` should be {expected}, but it is {found}.",
    "value.unset": "`{path}` should be {expected}, but it is not set.",
    "value.missing": "`{path}` should be set, but it is not.",
    "value.unwanted": "`{path}` should not be set, but it is {found}.",
    "value.matches": "`{path}` should match the pattern {expected}, but it is {found}.",
    "value.contains": "`{path}` should contain {expected}, but it is {found}.",
    "value.one_of": "`{path}` should be one of {expected}, but it is {found}.",
    "value.at_least": "`{path}` should be at least {expected}, but it is {found}.",
    "value.at_most": "`{path}` should be at most {expected}, but it is {found}.",
    "value.matches.unset": "`{path}` should match the pattern {expected}, but it is not set.",
    "value.contains.unset": "`{path}` should contain {expected}, but it is not set.",
    "value.one_of.unset": "`{path}` should be one of {expected}, but it is not set.",
    "value.at_least.unset": "`{path}` should be at least {expected}, but it is not set.",
    "value.at_most.unset": "`{path}` should be at most {expected}, but it is not set.",
    "value.length": "`{path}` should have a length of {expected}, but it is {found}.",
    "value.not": "`{path}` should be something other than {expected}, but it is {found}.",
    "value.not_contains": "`{path}` should not contain {expected}, but it is {found}.",
    "value.not_matches": "`{path}` should not match the pattern {expected}, but it is {found}.",
    "value.not_one_of": "`{path}` should be none of {expected}, but it is {found}.",
    "value.sensitive": "`{path}` is not what this step needs. It is sensitive, so it is not shown.",
    # The engine's own words
    "engine.error": "{summary}. {detail}",
    "engine.error_at": "`{file}`, line {line}: {summary}. {detail}",
    "engine.more": ("There is {count} more error.", "There are {count} more errors."),
    "engine.expected": "This step expects an error that says: {expected}",
    # Likely slips
    "slip.case": "The two differ only in capital and small letters.",
    "slip.spaces": "The two differ only in their spaces.",
    "slip.name": "You have `{near}`. Did you mean to call it `{name}`?",
    "slip.name_case": "You have `{near}`, but capital and small letters matter: write `{name}`.",
    "slip.same_type": "Of that type it has only {others}.",
    "slip.renamed": "`{old}` and `{new}` count as two resources, because their addresses differ. "
    "A new name in the block's first line replaces the resource, unless a `moved` block links "
    "them.",
    "slip.not_applied": "You have edited your files since the last apply. "
    "An edit takes effect only when you run `{program} apply`.",
    "slip.never_applied": "Nothing has been applied in this folder yet. Run `{program} apply`.",
    "slip.never_initialised": "Nothing has been applied in this folder yet. "
    "Run `{program} init`, then `{program} apply`.",
    "slip.destroyed": "The last change that you applied was a destroy.",
    "slip.failed": "Your last `{program} {command}` failed.",
    "slip.folder": "You ran `{program} {command}` in `{other}`, but this step looks at `{folder}`. "
    "Go there with `cd {folder}`.",
    "slip.files_elsewhere": "There are some in {others}. This step needs them in `{folder}`.",
    "slip.file_elsewhere": "There is one at `{other}`. Is it in the wrong folder?",
    "slip.extension": "`{file}` is not read, because its name does not end in `.tf`. Rename it.",
    "slip.workspace": "The workspace `{workspace}` is selected, and it has a state of its own.",
    "slip.arguments": "You ran `{program} {command}`, but with other arguments.",
    "slip.detailed_exitcode": "Without `-detailed-exitcode`, a plan exits with 0 even when it has "
    "changes. Add that option to get 2.",
    "slip.init": "Run `{program} init`. It is needed at first, and after you add or change a "
    "provider, a module or a backend.",
    "slip.variable": "A value typed at a prompt is not kept. Put it in `terraform.tfvars`, "
    "or give it with `-var`.",
    "slip.options": "This plan was made with the values that you last gave on the command line: "
    "{options}.",
    "slip.twice": "`{address}` is declared more than once. Remove or rename one.",
    "slip.registry_module": "This sandbox has no internet, so it can't download modules. "
    'Put the module in a folder and use a path, such as `source = "./modules/network"`.',
    "slip.not_in_mirror": "This sandbox has no internet, and holds only certain providers and "
    "versions. Check the spelling of `source`, loosen or remove `version`, and run "
    "`{program} init -upgrade`.",
    "slip.lock_upgrade": "The lock file holds a version that your constraint no longer allows. "
    "Run `{program} init -upgrade`.",
    "slip.foreign_lock": "`.terraform.lock.hcl` was made somewhere else, for providers that this "
    "sandbox does not hold. Delete it, and run `{program} init`.",
    "folder.empty": "There are no `.tf` files in `{folder}`.",
    "folder.outside": "`{folder}` leads out of your home folder, so it can't be checked.",
    # state
    "state.holds": "`{address}` is in the state, as this step needs.",
    "state.absent": "`{address}` is not in the state, as this step needs.",
    "state.missing": "The state has no `{address}`.",
    "state.present": "`{address}` is still in the state. This step needs it gone.",
    "state.differs": "In the state, `{address}` is not what this step needs.",
    "state.count": (
        "The state has {count} resource like `{address}` that fits this step.",
        "The state has {count} resources like `{address}` that fit this step.",
    ),
    "state.tainted": "`{address}` is tainted: it is marked as broken, and the next apply will "
    "replace it.",
    "state.not_tainted": "`{address}` is not tainted, but this step needs it to be.",
    "state.gone": "The state lists `{address}`, but it does not exist in the cloud. "
    "Run `{program} apply` to create it.",
    "state.drifted": "In the cloud, `{address}` is not what the state says. "
    "It was changed outside `{program}`, and an apply would bring it back in line.",
    "state.by_hand": "`{file}` seems to be written by hand or copied, as no `{program} apply` has "
    "run here. Writing the state creates nothing in the cloud. Delete the file, and run "
    "`{program} apply`.",
    "state.damaged": "`{file}` is damaged, and can't be read as a state. Only `{program}` should "
    "write it. If `{file}.backup` is there, copy that over it.",
    "state.unreachable": "The state could not be read from your backend.",
    "state.unconfirmed": "The state could not be compared with the cloud.",
    # plan
    "plan.holds": "The plan is what this step needs.",
    "plan.failed": "The plan fails.",
    "plan.succeeded": "The plan succeeds, but this step needs it to stop with an error.",
    "plan.other_error": "The plan fails, but not for the reason that this step is about.",
    "plan.empty": "The plan has no changes: your files already match what exists.",
    "plan.not_empty": "The plan still has changes.",
    "plan.outputs": "No resource would change, but these outputs would: {names}.",
    "plan.totals": "The plan has {add} to add, {change} to change and {destroy} to destroy.",
    "plan.more": ("There is {count} more change.", "There are {count} more changes."),
    "plan.missing": "The plan has no `{address}`.",
    "plan.only": "This step needs the plan to leave everything else as it is.",
    "plan.after": "After this plan, `{address}` would not be what this step needs.",
    "plan.nothing_after": "This step needs `{address}` to exist after the plan is applied.",
    "plan.pending": "`{path}` is known only after apply, but this step needs it in the plan.",
    "plan.known": "`{path}` of `{address}` is already known. "
    "This step needs it to be known only after apply.",
    "plan.not_forced": "This step needs a change of `{path}` to force `{address}` to be replaced.",
    "plan.drifted": "These were changed or deleted outside `{program}`: {addresses}.",
    "plan.no_drift": "Nothing has changed outside `{program}`, but this step needs such a change.",
    "drift.any": "This step needs `{address}` to have drifted, but it matches the state.",
    "drift.update": "This step needs `{address}` to have been changed outside `{program}`.",
    "drift.delete": "This step needs `{address}` to have been deleted outside `{program}`.",
    "plan.saved": "The plan saved in `{file}` is not what this step needs.",
    "plan.save": "Save a plan with `{program} plan -out={file}`.",
    "plan.not_a_plan": "`{file}` is not a saved plan. Text saved with `>` does not make one.",
    "plan.unreadable": "The plan could not be read.",
    "plan.stale": "The plan in `{file}` is stale: the state has changed since it was saved. "
    "Save a new one with `{program} plan -out={file}`.",
    "plan.fresh": "The plan in `{file}` can still be applied. This step needs it to go stale, "
    "which happens when the state changes.",
    "would.create": "`{address}` would be created.",
    "would.update": "`{address}` would be updated in place.",
    "would.update.of": "`{address}` would be updated in place, with a change to {attributes}.",
    "would.delete": "`{address}` would be destroyed.",
    "would.delete-then-create": "`{address}` would be replaced: destroyed, then created again.",
    "would.delete-then-create.forced": "`{address}` would be replaced (destroyed, then created "
    "again), because {attributes} changed.",
    "would.create-then-delete": "`{address}` would be replaced: a new one is created, then the "
    "old one is destroyed.",
    "would.create-then-delete.forced": "`{address}` would be replaced (a new one is created, then "
    "the old one is destroyed), because {attributes} changed.",
    "would.replace_tainted": "`{address}` would be replaced, because it is tainted.",
    "would.move": "`{previous}` would be moved to `{address}`.",
    "would.import": "`{address}` would be imported.",
    "would.forget": "`{address}` would be removed from the state, but not destroyed.",
    "would.read": "`{address}` would be read during apply.",
    "would.no-op": "`{address}` would not change.",
    "needs.create": "This step needs `{address}` to be created.",
    "needs.update": "This step needs an update in place of `{address}`.",
    "needs.delete": "This step needs `{address}` to be destroyed.",
    "needs.replace": "This step needs `{address}` to be replaced.",
    "needs.delete-then-create": "This step needs `{address}` to be destroyed first, then created.",
    "needs.create-then-delete": "This step needs the new `{address}` to be created before the old "
    "one is destroyed, as `create_before_destroy` does.",
    "needs.move": "This step needs an existing resource to be moved to `{address}`, and kept.",
    "needs.import": "This step needs an existing resource to be imported as `{address}`, and kept.",
    "needs.forget": "This step needs `{address}` to leave the state without being destroyed.",
    "needs.read": "This step needs `{address}` to be read during apply.",
    "needs.no-op": "This step needs `{address}` to stay as it is.",
    # cloud and calls
    "cloud.holds": "The cloud's answer to `{call}` is what this step needs.",
    "cloud.differs": "The cloud's answer to `{call}` is not what this step needs.",
    "cloud.failed": "The cloud answered `{call}` with the error `{code}`. {detail}",
    "cloud.bad_value": "`{call}` can't be made with {found}. A name or an id from your work is not "
    "of the kind that this step needs.",
    "cloud.succeeded": "The cloud still answers `{call}`, so what it asks about still exists. "
    "This step needs that call to fail.",
    "calls.holds": "Your calls to the cloud are what this step needs.",
    "calls.made": "You caused the call `{call}` during this step, which must be done without it.",
    "calls.not_made": "This step needs the call `{call}`, which you have not caused yet.",
    "calls.differs": "You caused the call `{call}`, but not in the way that this step needs.",
    "calls.order": "You caused the call `{second}` before `{first}`. "
    "This step needs them the other way round.",
    "calls.failed": "It failed with the error `{code}`.",
    # ran
    "ran.holds": "You ran `{program} {command}`.",
    "ran.not_yet": "You have not run `{program} {command}` in this step yet.",
    "ran.running": "`{program} {command}` is still running.",
    "ran.edited": "You have edited your files since the last plan. "
    "Run `{program} {command}` again.",
    "ran.failed": "You ran `{program} {command}`, but it failed.",
    "ran.succeeded": "`{program} {command}` succeeded, but this step needs you to see it fail.",
    "ran.other_error": "`{program} {command}` failed, but not for the reason that this step is "
    "about.",
    "ran.differs": "You ran `{program} {command}`, but it did not end as this step needs.",
    # The other kinds
    "output.holds": "The outputs are what this step needs.",
    "output.differs": "The outputs are not what this step needs.",
    "config.holds": "The configuration is what this step needs.",
    "config.differs": "The configuration is not what this step needs.",
    "config.syntax": "Your configuration has a syntax error.",
    "config.bad_json": "`{file}`, line {line}: this is not valid JSON for a configuration.",
    "validate.holds": "The configuration is valid.",
    "validate.failed": "The configuration is not valid.",
    "fmt.holds": "The files are well formatted.",
    "fmt.untidy": "These files are not in the standard format: {files}. Run `{program} fmt`.",
    "file.holds": "`{file}` is as this step needs.",
    "file.absent": "`{file}` is not there, as this step needs.",
    "file.missing": "There is no `{file}` in `{folder}`.",
    "file.present": "`{file}` is still there. This step needs it gone.",
    "file.is_folder": "`{file}` is a folder, but this step needs a file.",
    "file.differs": "`{file}` does not hold what this step needs.",
    "git.holds": "The repository holds what this step needs.",
    "git.no_repository": "`{folder}` is not in a Git repository.",
    "git.uncommitted": "`{file}` is not in your last commit. Add it, and commit.",
    "git.changed": "`{file}` has changed since your last commit.",
    "git.ignored": "Git ignores `{file}`, but it belongs in the repository. "
    "A line of `.gitignore` covers too much.",
    "git.tracked": "`{file}` is in the repository, and `.gitignore` does not take it out again. "
    "Run `git rm -r --cached {file}`, and commit.",
    "git.not_ignored": "Git does not ignore `{file}`, so `git add .` would take it in. "
    "Name it in `.gitignore`.",
    "docker.holds": "`{name}` in Docker is as this step needs.",
    "docker.differs": "`{name}` in Docker is not as this step needs.",
    "docker.present": "Docker still has `{name}`. This step needs it gone.",
    "docker.no_container": "Docker has no container `{name}`.",
    "docker.no_image": "Docker has no image `{name}`.",
    "docker.no_network": "Docker has no network `{name}`.",
    "docker.no_volume": "Docker has no volume `{name}`.",
    "http.holds": "{url} answers as this step needs.",
    "http.silent": "Nothing answers at {url}.",
    "http.differs": "{url} does not answer as this step needs.",
    "script.holds": "The test of your work passed.",
    "script.differs": "The test of your work did not end as this step needs.",
    "script.output": "Its last lines were:\n{output}",
    "script.timeout": "The test of your work was stopped at its time limit of {seconds} s. "
    "Does something wait for input, or loop for ever?",
    "quiz.holds": "That is right.",
    "quiz.unanswered": "Answer the question first.",
    "quiz.which": "See question {number}.",
    "quiz.wrong": "That is not the right answer.",
    "quiz.wrong_set": "That is not the right answer. Choose every option that is right, and no "
    "other.",
    # Grading: files that are not taken
    "refused.unreadable": "`{name}` can't be read as a zip or a tarball. Pack your files again as "
    "an ordinary zip.",
    "refused.damaged": "`{name}` is damaged. Pack your files again.",
    "refused.encrypted": "`{name}` has a password. Pack your files without one.",
    "refused.empty": "`{name}` holds no files to grade.",
    "refused.archives": "There are several archives: {files}. Hand in only one.",
    "refused.folders": "There are several configurations: {folders}. Hand in only one.",
    "refused.path": "`{name}` is not a plain path inside the folder. Rename or remove it.",
    "refused.link": "`{name}` is a link that leaves the folder. Put a copy in its place.",
    "refused.special": "`{name}` is not an ordinary file. Remove it.",
    "refused.long": "The path `{name}` is too long. Shorten it.",
    "refused.twice": "`{name}` is both a file and a folder. Rename one.",
    "refused.size": "`{name}` is larger than {mebibytes} MiB. Hand in only your own files.",
    "refused.files": "The files come to more than {mebibytes} MiB. The largest is `{largest}`. "
    "Hand in only your own files.",
    "refused.count": "The number of files in `{name}` is above {most}. Hand in only your own.",
    "refused.index": "The list of files in `{name}` is too large. Hand in only your own files.",
    "refused.room": "The files do not fit into the sandbox. Hand in only your own files.",
    # Grading: what was changed
    "left_out.state": "State and saved plans are not graded, and were left out: {files}.",
    "left_out.outside": "Only `{folder}` was graded. These were left out: {files}.",
    "left_out.kept": "The lesson's own files were used, so these were left out: {files}.",
    "left_out.starter": "Your files declare the same things as {files}, and took their place.",
    "left_out.settings": "Grading has its own cloud and state, so these settings in `{file}` were "
    "ignored: {settings}.",
    # Grading: the run and the score
    "grading.run_failed": "Running your files ended with the exit code {code}.",
    "grading.cut_off": "Running your files was stopped at its time limit of {seconds} s. "
    "Does something wait for input, or loop for ever?",
    "grading.requires": "This step scores only if “{step}” passes.",
    "grading.lacks": "This step builds on an earlier one, whose `{name}` was not found.",
    "grading.busy": "Your files left a command running, which holds the lock on the state.",
    "grading.error": "The files could not be graded. This is not your mistake, and costs no "
    "points. {detail}",
    "score.late": "This step was passed after the due time.",
    "score.forfeited": "This step was skipped, or its solution was shown before it was passed.",
    "score.pending": "Some of this work is still waiting for its verdict.",
    "score.untried": "This step was not reached.",
    "score.override": "{by} set the score: {reason}",
    "roster.large": "A roster may be {size} MiB at most.",
    "roster.many": "A roster may list {limit} students at most.",
    "roster.encoding": "This is not text in UTF-8. In your spreadsheet, save it as “CSV UTF-8”.",
    "roster.header": "The file has no row of headings. Put one first, such as `Name,Email`.",
    "roster.empty": "The file lists no students.",
    "roster.quote": "Line {line} has a quotation mark that is not closed.",
    "roster.cells": "Line {line} has more cells than there are headings. Put a name that holds a "
    "comma in quotation marks.",
    "roster.nameless": "Line {line} has no name and no e-mail address.",
    "roster.long": "Line {line} has a cell of more than {limit} characters.",
    "roster.email": "On line {line}, `{value}` is not an e-mail address.",
    "roster.rounded": "On line {line}, a spreadsheet has rounded the ID to `{value}`. Format that "
    "column as text, and fill it again.",
    "roster.twice": "Lines {other} and {line} both have `{value}`. Remove one, or give each "
    "student an e-mail address or ID of their own.",
    "report.score": "Score: {score} out of {most}",
    "report.output": "The run's last lines were:",
}
