$(call suite,tests/common/test_timeline)
