$(call suite,tests/toolbox/test_toolbox,tests/lessons/lesson.c $(TOOLBOX_PARTS),$(TOOLBOX)/run)
