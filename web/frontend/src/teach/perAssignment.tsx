// Makes a class's tab out of one that shows a single assignment, which the address names.

import type { ComponentChildren, ComponentType } from "preact";
import { useResource } from "../api/useResource";
import { Loaded } from "../forms/Loaded";
import { t } from "../i18n";
import { path as address, navigate } from "../router";
import type { TabProps } from "./tabs";
import type { Assignment, ClassView } from "./types";

export interface AssignmentProps {
  taught: ClassView;
  assignment: Assignment;
  /** The assignment's place in the API. */
  path: string;
  /** Fetches `assignment` again. */
  reload(): Promise<void>;
  /** The control that chooses another assignment, for the tab to place. */
  picker: ComponentChildren;
}

/** So that going from one tab to another keeps the assignment. */
let lastShown: string | undefined;

export function perAssignment(Tab: ComponentType<AssignmentProps>): ComponentType<TabProps> {
  return function PerAssignment({ taught, path }: TabProps) {
    const assignments = useResource<Assignment[]>(`${path}/assignments`);
    const parts = address.value.split("/");
    return (
      <Loaded of={assignments}>
        {(all) => {
          const assignment =
            all.find((each) => each.id === (parts[5] ?? lastShown)) ?? current(all);
          if (!assignment) return <p class="nothing">{t("Nothing has been assigned yet.")}</p>;
          lastShown = assignment.id;
          const picker = (
            <div class="field picker">
              <select
                dir="auto"
                aria-label={t("Assignment")}
                value={assignment.id}
                onChange={(event) =>
                  navigate([...parts.slice(0, 5), event.currentTarget.value].join("/"))
                }
              >
                {all.map(({ id, title }) => (
                  <option key={id} value={id}>
                    {title}
                  </option>
                ))}
              </select>
            </div>
          );
          return (
            <Tab
              taught={taught}
              assignment={assignment}
              path={`${path}/assignments/${assignment.id}`}
              reload={assignments.reload}
              picker={picker}
            />
          );
        }}
      </Loaded>
    );
  };
}

function current(all: Assignment[]): Assignment | undefined {
  return all.findLast(({ opens_at }) => !opens_at || Date.parse(opens_at) <= Date.now()) ?? all[0];
}
